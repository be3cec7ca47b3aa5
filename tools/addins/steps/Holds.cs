using System.Collections.Generic;
using System.Linq;

namespace RevitMcp.Steps
{
    // What keeps an element in its place when others are moved, rotated or mirrored. holds.py has the words.
    static class Holds
    {
        static readonly string[] Firm = { "inGroup", "pinned", "nested", "owner" };

        // The facts to read of each element, and these others.
        public static string[] FactsWith(params string[] others) =>
            Firm.Concat(others).Append("id").Append("hosted").ToArray();

        public static bool IsFree(Dictionary<string, object> facts) => Firm.All(hold => facts[hold] is null or false);

        public static ToolFailure NoneMoved(object unmoved) =>
            new ToolFailure("not_editable", "No element moved.", new { unmoved });
    }
}
