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
            ids = elements.Select(element => element.Id).ToList();
            var facts = elements.Select(element => new
            {
                id = element.Id,
                category = element.Category?.Name,
                bounds = Facts.Bounds(element),
                inGroup = Facts.InGroup(element),
                pinned = element.Pinned,
                owner = Facts.OtherOwner(element),
                hosted = element is FamilyInstance instance && instance.Host != null && !(instance.Host is Level)
            }).ToList();
            var free = facts.Where(element => !element.inGroup && !element.pinned && element.owner == null).ToList();
            if (free.Count > 0)
            {
                var offset = new XYZ(Request["offset"][0].Number, Request["offset"][1].Number, Request["offset"][2].Number);
                ElementTransformUtils.MoveElements(Document, free.Select(element => element.id).ToList(), offset);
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
        double[] BoundsOf(ElementId id) => Document.GetElement(id) is Element element ? Facts.Bounds(element) : null;

        bool StaysAt(ElementId id, double[] before)
        {
            var now = BoundsOf(id);
            return before != null && now != null && before.Zip(now, (one, other) => Math.Abs(one - other)).Max() < Noise;
        }
    }
}
