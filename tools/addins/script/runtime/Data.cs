using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // One value of a request. Whatever is absent reads as null.
    public class Data
    {
        static readonly Data absent = new Data(null);

        readonly object value;

        Data(object value)
        {
            this.value = value;
        }

        public Data this[string key] => Has(key) ? Fields[key] : absent;

        public Data this[int index] => index < Items.Count ? Items[index] : absent;

        public bool Has(string key) => Fields.ContainsKey(key);

        public bool IsNull => value == null;

        public string Text => IsNull ? null : Convert.ToString(value, CultureInfo.InvariantCulture);

        public double Number => Convert.ToDouble(value, CultureInfo.InvariantCulture);

        public long Long => Convert.ToInt64(value, CultureInfo.InvariantCulture);

        public int Int => checked((int)Long);

        public bool Flag => true.Equals(value);

        public ElementId Id => IsNull ? ElementId.InvalidElementId : Ids.Of(Long);

        public List<Data> Items => value as List<Data> ?? new List<Data>();

        public ICollection<string> Keys => Fields.Keys;

        Dictionary<string, Data> Fields =>
            value as Dictionary<string, Data> ?? new Dictionary<string, Data>();

        // Reads only what running.py writes: valid JSON with no white space.
        internal static Data Parse(string json)
        {
            int at = 0;
            return new Data(ReadValue(json, ref at));
        }

        static object ReadValue(string json, ref int at)
        {
            int start = at;
            char first = json[at++];
            if (first == '"')
            {
                return ReadText(json, ref at);
            }
            if (first == '[' || first == '{')
            {
                // Names and values alternate, so an object is read as a list and then paired.
                var items = new List<Data>();
                while (json[at] != ']' && json[at] != '}')
                {
                    at += items.Count > 0 ? 1 : 0;
                    items.Add(new Data(ReadValue(json, ref at)));
                }
                at++;
                return first == '[' ? items : (object)Pair(items);
            }
            at = json.IndexOfAny(new[] { ',', ']', '}' }, at);
            string word = json.Substring(start, at - start);
            if (char.IsLetter(first))
            {
                return word == "null" ? null : (object)(word == "true");
            }
            return long.TryParse(word, NumberStyles.Integer, CultureInfo.InvariantCulture, out long whole)
                ? whole
                : (object)double.Parse(word, CultureInfo.InvariantCulture);
        }

        static Dictionary<string, Data> Pair(List<Data> items)
        {
            var fields = new Dictionary<string, Data>();
            for (int index = 0; index < items.Count; index += 2)
            {
                fields[items[index].Text] = items[index + 1];
            }
            return fields;
        }

        static string ReadText(string json, ref int at)
        {
            var text = new StringBuilder();
            for (char next = json[at++]; next != '"'; next = json[at++])
            {
                if (next != '\\')
                {
                    text.Append(next);
                }
                else if (json[at++] == 'u')
                {
                    text.Append((char)Convert.ToInt32(json.Substring(at, 4), 16));
                    at += 4;
                }
                else
                {
                    text.Append("\"\\\b\f\n\r\t"["\"\\bfnrt".IndexOf(json[at - 1])]);
                }
            }
            return text.ToString();
        }
    }
}
