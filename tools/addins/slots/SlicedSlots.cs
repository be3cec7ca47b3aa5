using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The slots of a plan or a table, which may be very many, and their namesakes.
    static class SlicedSlots
    {
        const int Owner = 2; // In a row of Slots.

        public static object Run(Job job) => Slices.Run(job, slices => Parts(job, slices));

        static IEnumerable<object> Parts(Job job, Slices slices)
        {
            var slots = new Slots(job.Document);
            var namesakes = new Namesakes(slots.Parameters);
            foreach (object rows in slices.InLists(Rows(job, slots, namesakes)))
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
        static IEnumerable<object> Rows(Job job, Slots slots, Namesakes namesakes)
        {
            foreach (var (id, parameter) in Slots.Targets(job.Request))
            {
                object row;
                while ((row = slots.Row(id, parameter, namesakes.Of, mayWait: true)) == null)
                {
                    foreach (object pause in slots.CountInstances())
                    {
                        yield return pause;
                    }
                }
                yield return Json.Snapshot(row is object[] facts
                    ? facts.Append(KnownAs(job.Document.GetElement((ElementId)facts[Owner]))).ToArray()
                    : row);
            }
        }

        // Nobody can check a plan by ids.
        static string KnownAs(Element element) => element switch
        {
            ViewSheet sheet => $"{sheet.SheetNumber} {sheet.Name}",
            SpatialElement room => $"{room.Number} {room.get_Parameter(BuiltInParameter.ROOM_NAME)?.AsString()}".Trim(),
            FamilySymbol type => $"{type.FamilyName}: {type.Name}",
            ElementType or View or DatumPlane => element.Name,
            _ => element.get_Parameter(BuiltInParameter.ALL_MODEL_MARK)?.AsString(),
        };
    }
}
