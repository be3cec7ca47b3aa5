using System;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Structure;

namespace RevitMcp.Steps
{
    // A step that adds one element on a level.
    abstract class Create : Step
    {
        ElementId created;

        protected abstract Element Add(Level level);

        public override object Apply()
        {
            created = Add((Level)Lookup.Element(Document, "level", Request["level"].Text)).Id;
            return created;
        }

        public override object ReadBack()
        {
            var element = Document.GetElement(created);
            return new Facts(Document).Of(element, "id", "category", "family", "type", "level", "bounds");
        }

        protected static XYZ PointOn(Level level, Data point)
        {
            return new XYZ(Length(point[0]), Length(point[1]), level.ProjectElevation);
        }
    }

    class CreateWall : Create
    {
        protected override Element Add(Level level)
        {
            string name = Request["type"].Text;
            var types = Lookup.All<WallType>(Document)
                .Where(known => name != null || known.Kind == WallKind.Basic);
            var type = TypeAmong("wall type", name, types);
            var line = Line.CreateBound(PointOn(level, Request["start"]), PointOn(level, Request["end"]));
            return Wall.Create(Document, line, type.Id, level.Id, Length(Request["height"]), 0, false, false);
        }
    }

    class PlaceFamily : Create
    {
        protected override Element Add(Level level)
        {
            var family = FindFamily();
            var placement = family.FamilyPlacementType;
            if (placement != FamilyPlacementType.OneLevelBased
                && placement != FamilyPlacementType.TwoLevelsBased
                && placement != FamilyPlacementType.WorkPlaneBased)
            {
                throw Invalid($"'{family.Name}' needs a host, a line or a view ({placement}). "
                    + "place_family places free-standing families only.");
            }
            var symbols = family.GetFamilySymbolIds().Select(id => (FamilySymbol)Document.GetElement(id));
            var symbol = TypeAmong("family type", Request["type"].Text, symbols);
            if (!symbol.IsActive)
            {
                symbol.Activate();
                Document.Regenerate();
            }
            var point = PointOn(level, Request["point"]);
            var instance = Document.Create.NewFamilyInstance(point, symbol, level, StructuralTypeOf(symbol));
            Document.Regenerate();
            double angle = Request["angle"].Number;
            if (angle != 0)
            {
                var axis = Line.CreateBound(point, point + XYZ.BasisZ);
                ElementTransformUtils.RotateElement(Document, instance.Id, axis, angle);
                Document.Regenerate();
            }
            // The API does not say whether it measures Z from the level or from the origin, so look.
            if (placement != FamilyPlacementType.TwoLevelsBased
                && instance.Location is LocationPoint placed
                && Math.Abs(point.Z - placed.Point.Z) > 1e-6)
            {
                var rise = new XYZ(0, 0, point.Z - placed.Point.Z);
                ElementTransformUtils.MoveElement(Document, instance.Id, rise);
            }
            return instance;
        }

        Family FindFamily()
        {
            string name = Request["family"].Text;
            var families = Lookup.All<Family>(Document).Where(family => !family.IsInPlace).ToList();
            if (!families.Any(family => Lookup.Same(family.Name, name)))
            {
                var loaded = families
                    .Select(family => new { name = family.Name, category = family.FamilyCategory?.Name });
                throw Invalid($"No family '{name}' is loaded.", new { missingFamily = name, loaded });
            }
            return Lookup.Among("family", name, families);
        }

        static StructuralType StructuralTypeOf(FamilySymbol symbol)
        {
            switch ((BuiltInCategory)Ids.Number(symbol.Category.Id))
            {
                case BuiltInCategory.OST_StructuralColumns:
                    return StructuralType.Column;
                case BuiltInCategory.OST_StructuralFoundation:
                    return StructuralType.Footing;
                default:
                    return StructuralType.NonStructural;
            }
        }
    }
}
