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
        readonly Table table;
        readonly object[] row;
        List<Func<Element, object>> readers;

        ElementTable(Data question)
        {
            facts = question["facts"].Items;
            parameters = question["parameters"].Items
                .ConvertAll(path => new ParameterColumn(path, !question["instanceOnly"].Flag));
            row = new object[facts.Count + parameters.Count * ParameterColumn.Width];
            table = new Table(question["merge"]);
        }

        // The parts of the table; then those of the `late` table, which has only the first rows of a
        // large scope; then the catalogue, if a parameter was on no element.
        public static IEnumerable<object> Read(Reading host, Data question)
        {
            Data about = question["late"];
            ElementTable early = new ElementTable(question), late = new ElementTable(about);
            var sources = new Sources(host, question);
            var first = new List<(Scope scope, ElementId id)>();
            int count = 0, allUpTo = about["allUpTo"].Int;
            foreach (Scope scope in sources.Scopes)
            {
                early.Begin(scope);
                late.Begin(scope);
                foreach (Element element in scope.Elements)
                {
                    if (element != null && scope.Keeps(element))
                    {
                        early.Add(element);
                        late.LookFor(element);
                        if (count++ < allUpTo)
                        {
                            first.Add((scope, element.Id));
                        }
                    }
                    if (host.Slices.IsDue() || early.table.IsFull)
                    {
                        yield return early.Part();
                    }
                }
            }
            yield return early.Part(sources.Unread);
            foreach (var ids in first.Take(count > allUpTo ? about["first"].Int : count).GroupBy(one => one.scope, one => one.id))
            {
                late.Begin(ids.Key);
                foreach (ElementId id in ids)
                {
                    late.Add(ids.Key.Reading.Document.GetElement(id));
                    if (host.Slices.IsDue(0) || late.table.IsFull)
                    {
                        yield return new { late = late.Part() };
                    }
                }
            }
            yield return new { late = late.Part() };
            if (!question["mayBeAbsent"].Flag && early.parameters.Concat(late.parameters).Any(one => one.NeedsCatalog(count)))
            {
                foreach (object part in ParameterColumn.Catalog(host))
                {
                    yield return part;
                }
            }
        }

        void Begin(Scope scope)
        {
            readers = facts.ConvertAll(name => ElementFacts.Reader(scope.Reading, scope.View, name.Text));
            parameters.ForEach(column => column.Begin(scope.Reading));
        }

        void Add(Element element)
        {
            for (int index = 0; index < readers.Count; index++)
            {
                row[index] = Unreadable.Guard(readers[index], element);
            }
            for (int index = 0; index < parameters.Count; index++)
            {
                parameters[index].Cells(element).CopyTo(row, readers.Count + index * ParameterColumn.Width);
            }
            table.Add(row);
        }

        // Whether any element has a parameter decides what its name means, on every page.
        void LookFor(Element element)
        {
            foreach (ParameterColumn column in parameters)
            {
                if (!column.Found)
                {
                    column.Cells(element);
                }
            }
        }

        // Encoded now, so that the time counts towards the slice.
        object Part(object unread = null) => Json.Snapshot(new
        {
            table = table.Take(),
            unread,
            parameters = parameters.ConvertAll(column => new { found = column.Found, isDeclared = column.IsDeclared }),
        });
    }
}
