using System;
using System.Collections.Generic;
using System.Linq;

namespace RevitMcp
{
    // A store bounded in count and size. It drops what was used longest ago, but never its only item.
    class Shelf<T> where T : class
    {
        readonly Dictionary<string, Slot> slots = new Dictionary<string, Slot>();
        readonly int maxCount;
        readonly long maxSize;
        long clock;

        public Action<T> Dropped;

        class Slot
        {
            public T Item;
            public long Size;
            public long Used;
        }

        public Shelf(int maxCount, long maxSize)
        {
            this.maxCount = maxCount;
            this.maxSize = maxSize;
        }

        public T Get(string key)
        {
            if (!slots.TryGetValue(key, out var slot))
            {
                return null;
            }
            slot.Used = ++clock;
            return slot.Item;
        }

        public void Put(string key, T item, long size)
        {
            slots[key] = new Slot { Item = item, Size = size, Used = ++clock };
            while (slots.Count > maxCount || slots.Count > 1 && slots.Values.Sum(slot => slot.Size) > maxSize)
            {
                var oldest = slots.OrderBy(pair => pair.Value.Used).First();
                slots.Remove(oldest.Key);
                Dropped?.Invoke(oldest.Value.Item);
            }
        }
    }
}
