using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Move : Step
    {
        const double NoiseMm = 3e-5;
        static readonly string[] Holds = { "inGroup", "pinned", "nested", "owner" };

        List<ElementId> ids;

        public override object Apply()
        {
            var elements = RequestedElements();
            Refuse(
                elements.Where(element => element is ElementType || element is View),
                "a type or a view has no position.");
            ids = elements.Select(element => element.Id).ToList();
            var reader = new Facts(Document);
            var facts = elements
                .Select(element => reader.Of(
                    element, "id", "category", "bounds", "inGroup", "pinned", "owner", "nested", "hosted"))
                .ToList();
            var free = facts
                .Where(fact => Holds.All(hold => fact[hold] is null or false))
                .ToDictionary(fact => Ids.Of((long)fact["id"]), fact => (double[])fact["bounds"]);
            if (free.Count > 0)
            {
                ElementTransformUtils.MoveElements(Document, free.Keys.ToList(), Point(Request["offset"]));
                Document.Regenerate();
            }
            if (free.All(before => StaysAt(before.Key, before.Value)))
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
                && before.Zip(now, (one, other) => Math.Abs(one - other)).Max() < NoiseMm;
        }
    }
}
