using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

namespace RevitMcp
{
    // What the actions' program does without. There it would cost a round trip.
    partial class Facts
    {
        public static bool HasScale(View view) =>
            view is not (TableView or ViewSheet or View3D { IsTemplate: false, IsPerspective: true });

        public static object Scale(View view) => HasScale(view) ? (object)view.Scale : null;

        public static ElementId PhaseId(Element element) =>
            OrParameter(element, element.CreatedPhaseId, element is View ? BuiltInParameter.VIEW_PHASE : BuiltInParameter.ROOM_PHASE);

        public static bool IsSecondary(Element element) => element.DesignOption?.IsPrimary == false;

        // Revit keeps one for each title block, and a copy of a schedule for each sheet that filters it.
        // The Project Browser does not show them. A user's schedule may have a copy's name, and only
        // the list of starting views tells them apart.
        public static bool IsInternalSchedule(Element element) => element is ViewSchedule schedule
            && (schedule.IsTitleblockRevisionSchedule || schedule.IsInternalKeynoteSchedule
                || !schedule.IsTemplate && schedule.Name.Contains(" Internal")
                && !StartingViewSettings.GetStartingViewSettings(schedule.Document).IsAcceptableStartingView(schedule.Id));

        // What a sheet filters is such a copy. Only the placement's name says whose: "Doors (Filtered by Sheet)".
        public static ElementId ScheduleOf(ScheduleSheetInstance placed) =>
            placed.IsTitleblockRevisionSchedule || !IsInternalSchedule(placed.Document.GetElement(placed.ScheduleId))
                ? placed.ScheduleId
                : Lookup.All<ViewSchedule>(placed.Document)
                    .Where(schedule => !schedule.IsTemplate && placed.Name.StartsWith(schedule.Name + " ("))
                    .OrderBy(schedule => schedule.Name.Length).LastOrDefault()?.Id;
    }

    static partial class Lookup
    {
        public static ICollection<ElementId> Selection(Document document)
        {
            OpenDocuments.RequireActive(document);
            return new UIDocument(document).Selection.GetElementIds();
        }

        public static Workset WorksetOrNull(Document document, string name) =>
            Worksets(document).FirstOrDefault(workset => Same(workset.Name, name));

        public static Workset Workset(Document document, string name) => WorksetOrNull(document, name)
            ?? throw Unknown("workset", name, Worksets(document).Select(workset => workset.Name));
    }
}
