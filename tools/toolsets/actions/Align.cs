using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class AlignDatums : Step
    {
        public override void Check()
        {
            RequireUnchanged("surveyed", Datums.Read(Document, Transform.Identity));
        }

        public override object Apply()
        {
            // Looked up first, so that a wrong name is refused even when nothing is missing.
            var levelType = Named<LevelType>("level type", Request["levelType"].Text);
            var gridType = Named<GridType>("grid type", Request["gridType"].Text);
            var planType = Request["createPlanViews"].Flag ? PlanType(Request["planViewType"].Text) : null;
            var moves = Request["moves"].Items;
            RequireEditable(moves.Select(order => Document.GetElement(order["id"].Id)));
            // A constraint can hold a datum back, or drag another along.
            foreach (var place in Request["places"].Items)
            {
                ExpectAt(Document.GetElement(place["id"].Id), place);
            }
            var moved = moves.Select(Shift).ToList();
            var created = Request["creations"].Items.Select(order => order["shape"].Text == "level"
                ? AddLevel(order, levelType, planType)
                : AddGrid(order, gridType)).ToList();
            return moved.Concat(created);
        }

        public override object ReadBack() => Datums.Read(Document, Transform.Identity);

        T Named<T>(string kind, string name) where T : Element
        {
            return name == null ? null : Lookup.Among(kind, name, Lookup.All<T>(Document));
        }

        ViewFamilyType PlanType(string name)
        {
            var plans = name == null
                ? new[] { ViewFamily.FloorPlan }
                : new[] { ViewFamily.FloorPlan, ViewFamily.CeilingPlan, ViewFamily.StructuralPlan };
            var types = Lookup.All<ViewFamilyType>(Document).Where(type => plans.Contains(type.ViewFamily));
            return TypeAmong("plan view type", name, types);
        }

        object Shift(Data order)
        {
            var datum = Document.GetElement(order["id"].Id);
            var offset = Point(order["offset"]);
            bool pinned = datum.Pinned;
            if (pinned)
            {
                datum.Pinned = false;
            }
            if (order["angle"].Number != 0)
            {
                var pivot = Point(order["pivot"]);
                ElementTransformUtils.RotateElement(Document, datum.Id, VerticalAxis(pivot), order["angle"].Number);
            }
            if (datum is Level level)
            {
                level.Elevation += offset.Z;
            }
            else
            {
                ElementTransformUtils.MoveElement(Document, datum.Id, offset);
            }
            if (pinned)
            {
                datum.Pinned = true;
            }
            int dependentCount = datum.GetDependentElements(null).Count(id => id != datum.Id);
            return new { hostId = datum.Id, dependentCount, workset = WorksetOf(datum) };
        }

        object AddLevel(Data order, LevelType type, ViewFamilyType planType)
        {
            double elevation = Point(order["points"][0]).Z;
            var level = Level.Create(Document, elevation);
            Label(level, order, type);
            Document.Regenerate();
            // A level type may measure from the survey point.
            if (Math.Abs(elevation - level.ProjectElevation) > Noise)
            {
                level.Elevation += elevation - level.ProjectElevation;
            }
            var planViewId = planType == null ? null : ViewPlan.Create(Document, planType.Id, level.Id).Id;
            return new { hostId = level.Id, planViewId, workset = WorksetOf(level) };
        }

        object AddGrid(Data order, GridType type)
        {
            var points = order["points"].Items.Select(Point).ToList();
            var grid = order["shape"].Text == "arc"
                ? Grid.Create(Document, Arc.Create(points[0], points[1], points[2]))
                : Grid.Create(Document, Line.CreateBound(points[0], points[1]));
            Label(grid, order, type);
            return new { hostId = grid.Id, workset = WorksetOf(grid) };
        }

        void ExpectAt(Element datum, Data place)
        {
            var points = place["points"].Items.Select(Point).ToList();
            Expect.That(datum, now => LiesAt(now, points) ? null : $"({now.Name}) is held or dragged out of place");
        }

        // The points are a level's one, a line's ends, or an arc's ends, middle and centre.
        static bool LiesAt(Element datum, List<XYZ> points) => datum switch
        {
            Level level => Math.Abs(level.ProjectElevation - points[0].Z) < Noise,
            Grid { Curve: Line line } => points.All(point => PassesThrough(line, point)),
            Grid { Curve: Arc arc } => new XYZ(arc.Center.X, arc.Center.Y, 0).DistanceTo(points[3]) < Noise,
            _ => false,
        };

        void Label(Element datum, Data order, ElementType type)
        {
            ExpectAt(datum, order);
            Expect.That(datum, "name", order["name"].Text, now => now.Name);
            if (datum.Name != order["name"].Text)
            {
                datum.Name = order["name"].Text;
            }
            if (type != null)
            {
                datum.ChangeTypeId(type.Id);
            }
        }

        object WorksetOf(Element datum) => new Facts(Document).Reader("workset")(datum);
    }
}
