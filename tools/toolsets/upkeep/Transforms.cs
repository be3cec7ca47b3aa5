using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // What copying, rotating and mirroring share.
    abstract class Transforming : Step
    {
        static readonly string[] Holds = { "inGroup", "pinned", "nested", "owner" };

        readonly Dictionary<ElementId, Pose> poses = new();
        readonly List<object[]> copies = new();
        readonly HashSet<ElementId> unverified = new();
        readonly List<Dictionary<string, object>> stayed = new();
        int alsoCreated;

        protected object Report => new { copies, alsoCreated, stayed, unverified };

        protected Pose PoseOf(Element element) => poses[element.Id];

        // Without the members and nested parts that come with another of them.
        protected List<Element> Subjects()
        {
            var elements = RequestedElements();
            Refuse(
                elements.Where(element => element is ElementType or View or Family or Material),
                "a type, view, family or material has no position.");
            var ids = new HashSet<ElementId>(IdsOf(elements));
            elements.RemoveAll(element => ids.Contains(element.GroupId)
                || ids.Contains((element as FamilyInstance)?.SuperComponent?.Id));
            elements.ForEach(element => poses[element.Id] = new Pose(element));
            return elements;
        }

        protected List<Element> Originals()
        {
            var elements = Subjects();
            Refuse(
                elements.Where(element => (element as FamilyInstance)?.SuperComponent != null),
                "a nested family is copied with the one that holds it.");
            return elements;
        }

        // Those that may change place. The others are reported, unless their host takes them along.
        protected List<Element> Free(List<Element> elements, params string[] moreHolds)
        {
            var reader = new Facts(Document);
            var facts = elements.ToDictionary(
                element => element.Id, element => reader.Of(element, Holds.Append("hosted").Append("id").ToArray()));
            var free = elements
                .Where(element => Holds.Concat(moreHolds).All(hold => facts[element.Id][hold] is null or false))
                .ToList();
            var ids = new HashSet<ElementId>(IdsOf(free));
            stayed.AddRange(elements
                .Where(element => !ids.Contains(element.Id) && !ids.Contains(Facts.Host(element)?.Id))
                .Select(element => facts[element.Id]));
            if (free.Count == 0)
            {
                throw new ToolFailure("not_editable", "No element moved.", new { unmoved = stayed });
            }
            RequireEditable(free);
            return free;
        }

        protected void ExpectAt(Element element, Element original, Transform transform)
        {
            var before = PoseOf(original);
            Expect.That(element, now => new Pose(now).Differs(before, transform));
            if (!before.CanTell(transform))
            {
                unverified.Add(element.Id);
            }
        }

        // Revit does not say which element it could not copy. Most often one has found no host.
        protected static ICollection<ElementId> Paste(List<Element> originals, Func<ICollection<ElementId>> copy)
        {
            var ids = new HashSet<ElementId>(IdsOf(originals));
            var hosted = IdsOf(originals.Where(element => Facts.Host(element) is { } host and not Level
                && !ids.Contains(host.Id)));
            try
            {
                return copy();
            }
            catch (Autodesk.Revit.Exceptions.InvalidOperationException error) when (hosted.Count > 0)
            {
                throw new ToolFailure(
                    "revit_error",
                    $"{error.Message} Those in `hosted` need a host at the new place, or theirs copied with them.",
                    new { hosted });
            }
        }

        // Revit returns copies in no order and with their dependents, so each is known by type and place.
        protected List<Element> Pair(List<Element> originals, ICollection<ElementId> made, Transform transform)
        {
            Document.Regenerate();
            var pools = made.Select(id => Document.GetElement(id)).OfType<Element>()
                .GroupBy(Kind)
                .ToDictionary(kind => kind.Key, kind => kind.Select(copy => (copy, new Pose(copy).Point)).ToList());
            var facts = new Facts(Document);
            alsoCreated += made.Count - originals.Count;
            return originals.Select(original =>
            {
                if (!pools.TryGetValue(Kind(original), out var pool) || pool.Count == 0)
                {
                    throw new ToolFailure("revit_error", $"Revit made no copy of element {original.Id}.");
                }
                // What stands nowhere, such as an unplaced room, goes with a copy that stands nowhere.
                var wanted = PoseOf(original).Point is XYZ point ? transform.OfPoint(point) : null;
                var distances = pool
                    .Select(each => each.Point != null && wanted != null ? each.Point.DistanceTo(wanted)
                        : each.Point == wanted ? 0 : double.MaxValue)
                    .ToList();
                int nearest = distances.IndexOf(distances.Min());
                var copy = pool[nearest].copy;
                pool.RemoveAt(nearest);
                ExpectAt(copy, original, transform);
                copies.Add(new object[] { copy.Id, original.Id, facts.Reader("level")(copy) });
                return copy;
            }).ToList();
        }

        protected static List<ElementId> IdsOf(IEnumerable<Element> elements) =>
            elements.Select(element => element.Id).ToList();

        // A mirrored group can get a type of its own.
        static (ElementId, ElementId) Kind(Element element) =>
            (element.Category?.Id, element is Group ? null : element.GetTypeId());
    }

    // The overload of CopyElements that takes a vector is not used: it leaves a door in its old wall.
    class Copy : Transforming
    {
        public override object Apply()
        {
            var originals = Originals();
            var annotation = originals.Where(element => element.ViewSpecific).ToList();
            var view = annotation.Count == 0 ? null : (View)Document.GetElement(annotation[0].OwnerViewId);
            Refuse(
                annotation.Where(element => element.OwnerViewId != view.Id),
                "annotation is copied one view at a time.");
            for (int number = 1; number <= Request["count"].Int; number++)
            {
                var shift = Transform.CreateTranslation(Point(Request["offset"]) * number);
                var made = Paste(originals, () => view == null
                    ? ElementTransformUtils.CopyElements(Document, IdsOf(originals), Document, shift, null)
                    : ElementTransformUtils.CopyElements(view, IdsOf(originals), view, shift, null));
                Pair(originals, made, shift);
            }
            return Report;
        }
    }

    // Only a copy from plan to plan changes the level. The plans are ours, since a level may have none.
    class CopyToLevels : Transforming
    {
        public override object Apply()
        {
            var originals = Originals();
            var facts = new Facts(Document);
            Refuse(
                originals.Where(element => element.ViewSpecific || facts.LevelOf(element) == null),
                "only model elements on a level can be copied to another.");
            var source = (Level)Document.GetElement(facts.LevelOf(originals[0]));
            Refuse(
                originals.Where(element => facts.LevelOf(element) != source.Id),
                $"copy from one level at a time. The first element is on '{source.Name}'.");
            var levels = Request["levels"].Items
                .Select(name => (Level)Lookup.Element(Document, "level", name.Text))
                .ToList();
            if (IdsOf(levels).Append(source.Id).Distinct().Count() <= levels.Count)
            {
                throw Invalid(
                    $"toLevels must name each level once, and not '{source.Name}', which the elements are on.");
            }
            var planType = Lookup.All<ViewFamilyType>(Document).First(type => type.ViewFamily == ViewFamily.FloorPlan);
            var plans = levels.Prepend(source)
                .Select(level => ViewPlan.Create(Document, planType.Id, level.Id)).ToList();
            Document.Regenerate();
            var offset = Point(Request["offset"]);
            foreach (var (level, plan) in levels.Zip(plans.Skip(1), (level, plan) => (level, plan)))
            {
                var made = Paste(originals, () => ElementTransformUtils.CopyElements(
                    plans[0], IdsOf(originals), plan, Transform.CreateTranslation(offset), null));
                var rise = XYZ.BasisZ * (level.ProjectElevation - source.ProjectElevation);
                var copies = Pair(originals, made, Transform.CreateTranslation(offset + rise));
                foreach (var (copy, original) in copies.Zip(originals, (copy, original) => (copy, original)))
                {
                    // Pasting gives the plan's phase.
                    if (copy.CreatedPhaseId != original.CreatedPhaseId && copy.ArePhasesModifiable())
                    {
                        copy.CreatedPhaseId = original.CreatedPhaseId;
                    }
                    Expect.That(copy, "level", level.Name, facts.Reader("level"));
                }
            }
            Document.Delete(IdsOf(plans));
            return Report;
        }
    }

    class Rotate : Transforming
    {
        public override object Apply()
        {
            var free = Free(Subjects(), "hosted");
            var together = Request["each"].Flag ? free.Select(one => new List<Element> { one }) : new[] { free };
            double angle = Request["angle"].Number;
            foreach (var (elements, centre) in together.Select(some => (some, CentreOf(some))).ToList())
            {
                var axis = Line.CreateBound(centre, centre + XYZ.BasisZ);
                ElementTransformUtils.RotateElements(Document, IdsOf(elements), axis, angle);
                var turn = Transform.CreateRotationAtPoint(XYZ.BasisZ, angle, centre);
                elements.ForEach(element => ExpectAt(element, element, turn));
            }
            return Report;
        }

        XYZ CentreOf(List<Element> elements)
        {
            if (!Request["centre"].IsNull)
            {
                return Point(Request["centre"]);
            }
            Refuse(elements.Where(element => PoseOf(element).Point == null), "it has no middle to turn about.");
            var points = elements.Select(element => PoseOf(element).Point).ToList();
            return new XYZ(
                points.Min(point => point.X) + points.Max(point => point.X),
                points.Min(point => point.Y) + points.Max(point => point.Y),
                0) / 2;
        }
    }

    class Mirror : Transforming
    {
        public override object Apply()
        {
            bool copy = Request["copy"].Flag;
            var elements = copy ? Originals() : Free(Subjects());
            Refuse(
                elements.Where(element => !ElementTransformUtils.CanMirrorElement(Document, element.Id)),
                "Revit cannot mirror it.");
            var start = Point(Request["start"]);
            var normal = (Point(Request["end"]) - start).CrossProduct(XYZ.BasisZ).Normalize();
            var plane = Plane.CreateByNormalAndOrigin(normal, start);
            var reflection = Transform.CreateReflection(plane);
            var made = Paste(
                elements, () => ElementTransformUtils.MirrorElements(Document, IdsOf(elements), plane, copy));
            if (copy)
            {
                Pair(elements, made, reflection);
            }
            else
            {
                elements.ForEach(element => ExpectAt(element, element, reflection));
            }
            return Report;
        }
    }
}
