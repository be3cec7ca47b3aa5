using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // What keeps an element in its place when others are moved, rotated or mirrored. holds.py has the words.
    static class Holds
    {
        public const string NoPosition = "a type, view, family or material has no position.";
        static readonly string[] Firm = { "inGroup", "pinned", "nested", "owner" };

        // The facts to read of each element, and these others.
        public static string[] FactsWith(params string[] others) =>
            Firm.Concat(others).Append("id").Append("hosted").ToArray();

        public static bool HasNoPosition(Element element) => element is ElementType or View or Family or Material;

        public static bool IsFree(Dictionary<string, object> facts) => Firm.All(hold => facts[hold] is null or false);

        public static ToolFailure NoneMoved(object unmoved) =>
            new ToolFailure("not_editable", "No element moved.", new { unmoved });
    }
}
