using System.Collections.Generic;

namespace RevitMcp
{
    // The slots of a plan or a table, which may be very many, and their namesakes.
    static class SlicedSlots
    {
        public static object Run(Job job) => Slices.Run(job, slices => Parts(new Slots(job.Document), job.Request, slices));

        static IEnumerable<object> Parts(Slots slots, Data request, Slices slices)
        {
            var namesakes = new Namesakes(slots.Parameters);
            foreach (object rows in slices.InLists(Rows(slots, request, namesakes)))
            {
                yield return new { rows };
            }
            foreach (object members in slices.InLists(namesakes.Members))
            {
                yield return new { namesakes = members };
            }
            yield return slots.Legend();
        }

        // Each row is written as JSON at once, so that this counts towards the slice's time.
        static IEnumerable<object> Rows(Slots slots, Data request, Namesakes namesakes)
        {
            foreach (var (id, parameter) in Slots.Targets(request))
            {
                object row;
                while ((row = slots.Row(id, parameter, namesakes.Of, mayWait: true)) == null)
                {
                    foreach (object pause in slots.CountInstances())
                    {
                        yield return pause;
                    }
                }
                yield return Json.Snapshot(row);
            }
        }
    }
}
