using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The main primitive: some facts and parameters of some elements, column by column.
    sealed class ElementTable
    {
        readonly List<ParameterColumn> parameters;
        readonly List<Data> facts;
        readonly Sources sources;
        readonly Table table;
        readonly object[] row;

        // Only the first `inFull` rows have more than the early facts and parameters.
        readonly int earlyFacts;
        readonly int earlyParameters;
        int inFull = int.MaxValue;

        ElementTable(Reading host, Data question)
        {
            facts = question["facts"].Items;
            parameters = question["parameters"].Items
                .Select(path => new ParameterColumn(path, !question["instanceOnly"].Flag))
                .ToList();
            sources = new Sources(host, question);
            row = new object[facts.Count + parameters.Count * ParameterColumn.Width];
            table = new Table(question["merge"]);
            Data late = question["late"];
            earlyFacts = late["earlyFacts"].Int;
            earlyParameters = late["earlyParameters"].Int;
            if (!late.IsNull && sources.Scopes.Sum(scope => scope.Ids.Count) > late["allUpTo"].Int)
            {
                inFull = late["first"].Int;
            }
        }

        // Tables, and then lists of the catalogue if a parameter was on no element.
        public static IEnumerable<object> Read(Reading host, Data question)
        {
            var self = new ElementTable(host, question);
            bool any = false;
            foreach (Scope scope in self.sources.Scopes)
            {
                var readers = self.facts.ConvertAll(name => ElementFacts.Reader(scope.Reading, scope.View, name.Text));
                self.parameters.ForEach(column => column.Begin(scope.Reading));
                foreach (ElementId id in scope.Ids)
                {
                    if (scope.Kept(id) is Element element)
                    {
                        any = true;
                        self.Add(element, readers);
                    }
                    if (host.Slices.IsDue())
                    {
                        yield return self.Part();
                    }
                }
            }
            yield return self.Part();
            if (!question["mayBeAbsent"].Flag && self.parameters.Any(column => column.NeedsCatalog(any)))
            {
                foreach (object part in ParameterColumn.Catalog(host))
                {
                    yield return part;
                }
            }
        }

        void Add(Element element, List<Func<Element, object>> readers)
        {
            bool whole = inFull-- > 0;
            for (int index = 0; index < readers.Count; index++)
            {
                row[index] = whole || index < earlyFacts ? Unreadable.Guard(readers[index], element) : Table.NotRead;
            }
            for (int index = 0; index < parameters.Count; index++)
            {
                parameters[index].Cells(element, whole || index < earlyParameters)
                    .CopyTo(row, readers.Count + index * ParameterColumn.Width);
            }
            table.Add(row);
        }

        object Part() => new
        {
            table = table.Take(),
            unread = sources.Unread,
            parameters = parameters.ConvertAll(column => new { found = column.Found, isDeclared = column.IsDeclared }),
        };
    }
}
