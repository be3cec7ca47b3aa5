using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // A step that adds an element on a level for each of its items. Add has its item as Request.
    abstract class Create : Step
    {
        readonly List<ElementId> created = new();

        protected abstract Element Add(Level level);

        public override object Apply()
        {
            foreach (var item in Request["items"].Items)
            {
                Request = item;
                created.Add(Add((Level)Lookup.Element(Document, "level", Request["level"].Text)).Id);
            }
            return created;
        }

        public override object ReadBack()
        {
            var facts = new Facts(Document);
            return created
                .Select(id => facts.Of(Document.GetElement(id), "id", "category", "family", "type", "level", "bounds"))
                .ToList();
        }

        protected static XYZ PointOn(Level level, Data point)
        {
            return new XYZ(Length(point[0]), Length(point[1]), level.ProjectElevation);
        }

        protected void ExpectLevel(Element element, Level level)
        {
            Expect.That(element, "level", level.Name, now => new Facts(Document).Reader("level")(now));
        }

        protected void ExpectLength(Element element, BuiltInParameter parameter, double feet)
        {
            Expect.That(
                element,
                element.get_Parameter(parameter).Definition.Name + " (mm)",
                feet * Measure.MmPerFoot,
                now => now.get_Parameter(parameter).AsDouble() * Measure.MmPerFoot);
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
            XYZ start = PointOn(level, Request["start"]), end = PointOn(level, Request["end"]);
            double height = Length(Request["height"]);
            var wall = Wall.Create(Document, Line.CreateBound(start, end), type.Id, level.Id, height, 0, false, false);
            Expect.That(wall, "type", type.Id, now => now.GetTypeId());
            ExpectLevel(wall, level);
            ExpectLength(wall, BuiltInParameter.WALL_BASE_OFFSET, 0);
            ExpectLength(wall, BuiltInParameter.WALL_USER_HEIGHT_PARAM, height);
            // Its ends may shift along the line, to join other walls.
            Expect.That(wall, now => now.Location is LocationCurve { Curve: Line line }
                && PassesThrough(line, start) && PassesThrough(line, end) ? null : "lies on another line");
            return wall;
        }
    }
}
