using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.UI;

namespace RevitMcp.Scratch
{
    // Each of the add-in's commands is an external event. These do nothing but note their turn.
    sealed class RaiseEvents : IExternalEventHandler
    {
        public static List<ExternalEvent> Events;
        public static List<int> Turns;
        List<int> turns;
        int number;

        // Revit is busy with this script meanwhile, as it is with a command that went unanswered.
        public static object Run(Job job)
        {
            var order = job.Request["order"].Items.Select(item => item.Int).ToList();
            Turns = new List<int>();
            Events = Enumerable.Range(0, order.Count)
                .Select(made => ExternalEvent.Create(new RaiseEvents { turns = Turns, number = made }))
                .ToList();
            order.ForEach(made => Events[made].Raise());
            return null;
        }

        public void Execute(UIApplication application) => turns.Add(number);

        public string GetName() => "Self-test";
    }

    // This script's own event was raised after those, so all must have had their turns.
    static class EventsRun
    {
        public static object Run(Job job)
        {
            RaiseEvents.Events.ForEach(raised => raised.Dispose());
            RaiseEvents.Events.Clear();
            return RaiseEvents.Turns;
        }
    }
}
