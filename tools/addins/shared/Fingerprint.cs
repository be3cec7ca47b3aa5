using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    partial class Facts
    {
        // Tells whether rows read later, in a document, are the ones read now in this one (FNV-1a).
        // It stands in for the rows, which would take many round trips to send back.
        public static string Fingerprint(Document document, IEnumerable<object[]> rows)
        {
            ulong hash = 14695981039346656037;
            foreach (var row in rows.Prepend(new object[] { document.PathName, document.Title }))
            {
                foreach (char character in string.Join("\t", row) + "\n")
                {
                    hash = unchecked((hash ^ character) * 1099511628211);
                }
            }
            return hash.ToString("x16");
        }
    }
}
