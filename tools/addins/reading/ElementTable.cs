using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The main primitive: some facts and parameters of some elements, column by column.
    static class ElementTable
    {
        public static object Read(Reading host, Data question)
        {
            var facts = question["facts"].Items.Select(name => new Column()).ToList();
            var parameters = question["parameters"].Items
                .Select(path => new ParameterColumn(path, !question["instanceOnly"].Flag))
                .ToList();
            var sources = new Sources(host, question);
            int count = 0;
            foreach (Scope scope in sources.Scopes)
            {
                var readers = question["facts"].Items
                    .Select(name => ElementFacts.Reader(scope.Reading, scope.View, name.Text))
                    .ToList();
                parameters.ForEach(column => column.Begin(scope.Reading));
                foreach (Element element in scope.Elements)
                {
                    host.CheckTime(count++);
                    for (int index = 0; index < readers.Count; index++)
                    {
                        facts[index].Add(Unreadable.Guard(() => readers[index](element)));
                    }
                    parameters.ForEach(column => column.Add(element));
                }
            }
            return new
            {
                count,
                unread = sources.Unread,
                facts = facts.Select(column => column.Packed()),
                parameters = parameters.Select(column => column.Packed()),
                catalog = question["mayBeAbsent"].Flag || !parameters.Any(column => column.IsMissed)
                    ? null
                    : ParameterColumn.Catalog(host),
            };
        }
    }

    // Each distinct value crosses the wire once; `codes` says which one each row has.
    sealed class Column
    {
        static readonly object Null = new object();
        readonly List<object> values = new List<object>();
        readonly List<int> codes = new List<int>();
        readonly Dictionary<object, int> known = new Dictionary<object, int>();

        public void Add(object value)
        {
            if (!known.TryGetValue(value ?? Null, out int code))
            {
                known[value ?? Null] = code = values.Count;
                values.Add(value);
            }
            codes.Add(code);
        }

        public object Packed()
        {
            return new { values, codes = values.Count == 1 || values.Count == codes.Count ? null : codes };
        }
    }
}
