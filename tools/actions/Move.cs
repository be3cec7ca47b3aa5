using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Move : Step
    {
        const double Noise = 1e-7;

        List<ElementId> ids;

        public override object Apply()
        {
            var elements = RequestedElements();
            Refuse(
                elements.Where(element => element is ElementType || element is View),
                "a type or a view has no position.");
            ids = elements.Select(element => element.Id).ToList();
            var facts = elements.Select(element => new
            {
                id = element.Id,
                category = element.Category?.Name,
                bounds = Facts.Bounds(element),
                inGroup = Facts.InGroup(element),
                pinned = element.Pinned,
                owner = Facts.OtherOwner(element),
                nested = (element as FamilyInstance)?.SuperComponent != null,
                hosted = (element as FamilyInstance)?.Host is Element host && !(host is Level)
            }).ToList();
            var free = facts
                .Where(fact => !fact.inGroup && !fact.pinned && !fact.nested && fact.owner == null)
                .ToList();
            if (free.Count > 0)
            {
                var freeIds = free.Select(fact => fact.id).ToList();
                ElementTransformUtils.MoveElements(Document, freeIds, Point(Request["offset"]));
                Document.Regenerate();
            }
            if (free.All(element => StaysAt(element.id, element.bounds)))
            {
                throw new ToolFailure("not_editable", "No element moved.", new { unmoved = facts });
            }
            return facts;
        }

        public override object ReadBack() => ids.Select(BoundsOf).ToList();

        // A move can make Revit delete an element, such as a dimension that loses its references.
        double[] BoundsOf(ElementId id)
        {
            return Document.GetElement(id) is Element element ? Facts.Bounds(element) : null;
        }

        bool StaysAt(ElementId id, double[] before)
        {
            var now = BoundsOf(id);
            return before != null && now != null
                && before.Zip(now, (one, other) => Math.Abs(one - other)).Max() < Noise;
        }
    }
}
