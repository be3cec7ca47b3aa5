using System;
using System.Collections.Generic;
using System.Linq;

namespace RevitMcp
{
    // Rows, packed column by column. With `merge`, rows that are alike cross the wire as one.
    sealed class Table : IEqualityComparer<object[]>
    {
        static readonly object AnyAmount = new object();

        // Rows may differ in these columns and still be alike. The first row's id stands for all.
        readonly List<int> ids;
        readonly List<int> amounts;
        readonly Dictionary<object[], Merged> merged;
        readonly List<Column> columns = new List<Column>();
        object[] key;
        int count;

        public Table(Data merge)
        {
            ids = merge["ids"].Items.ConvertAll(index => index.Int);
            amounts = merge["amounts"].Items.ConvertAll(index => index.Int);
            merged = merge.IsNull ? null : new Dictionary<object[], Merged>(this);
        }

        public bool IsFull => (merged?.Count ?? count) >= 2000;

        public void Add(object[] row)
        {
            if (merged == null)
            {
                Append(row);
                return;
            }
            row.CopyTo(key ??= new object[row.Length], 0);
            foreach (int index in ids)
            {
                key[index] = null;
            }
            foreach (int index in amounts)
            {
                // A zero can mean "not computed", so it stays apart.
                key[index] = row[index] is double amount && amount != 0 ? AnyAmount : row[index];
            }
            if (!merged.TryGetValue(key, out var alike))
            {
                merged[(object[])key.Clone()] = alike = new Merged(row, amounts);
            }
            alike.Add(row);
        }

        void Append(object[] row)
        {
            count++;
            while (columns.Count < row.Length)
            {
                columns.Add(new Column());
            }
            for (int index = 0; index < row.Length; index++)
            {
                columns[index].Add(row[index]);
            }
        }

        // The rows since the last time.
        public object Take()
        {
            merged?.Values.ToList().ForEach(alike => Append(alike.Row()));
            var taken = new { count, columns = columns.ConvertAll(column => column.Packed()) };
            merged?.Clear();
            columns.Clear();
            count = 0;
            return taken;
        }

        bool IEqualityComparer<object[]>.Equals(object[] one, object[] other) => one.SequenceEqual(other);

        int IEqualityComparer<object[]>.GetHashCode(object[] row)
        {
            int hash = 0;
            foreach (object cell in row)
            {
                hash = hash * 31 + (cell?.GetHashCode() ?? 0);
            }
            return hash;
        }
    }

    // Rows that are alike: the first of them, then their number, then the figures of each amount.
    sealed class Merged
    {
        readonly object[] first;
        readonly List<int> amounts;
        readonly List<Figures> figures;
        int size;

        public Merged(object[] row, List<int> amounts)
        {
            first = (object[])row.Clone();
            this.amounts = amounts;
            figures = amounts.ConvertAll(index => row[index] is double ? new Figures() : null);
        }

        public void Add(object[] row)
        {
            size++;
            for (int index = 0; index < figures.Count; index++)
            {
                figures[index]?.Add((double)row[amounts[index]]);
            }
        }

        public object[] Row() => first.Append(size).Concat(figures.Select(one => size > 1 ? one : null)).ToArray();
    }

    sealed class Figures
    {
        public double sum;
        public double min = double.MaxValue;
        public double max = double.MinValue;
        double lost; // To rounding, which would show in a sum of 100,000 (Kahan's method).

        public void Add(double amount)
        {
            double corrected = amount - lost, next = sum + corrected;
            lost = next - sum - corrected;
            sum = next;
            min = Math.Min(min, amount);
            max = Math.Max(max, amount);
        }
    }

    // Each distinct value crosses the wire once; `codes` says which one each row has.
    sealed class Column
    {
        static readonly object Null = new object();
        readonly List<object> values = new List<object>();
        readonly List<int> codes = new List<int>();
        readonly Dictionary<object, int> known = new Dictionary<object, int>();
        int code;

        public void Add(object value)
        {
            // Neighbours are often alike, and comparing is quicker than hashing.
            if ((codes.Count == 0 || !Equals(value, values[code])) && !known.TryGetValue(value ?? Null, out code))
            {
                known[value ?? Null] = code = values.Count;
                values.Add(value);
            }
            codes.Add(code);
        }

        public object Packed()
        {
            bool plain = values.Count == 1 || values.Count == codes.Count;
            return new { values, codes = plain ? null : codes };
        }
    }
}
