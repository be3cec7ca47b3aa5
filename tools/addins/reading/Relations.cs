using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The other element that a field such as toRoom stands for, and that a dot reaches through.
    sealed class Relations
    {
        readonly Reading reading;
        readonly Lazy<ILookup<ElementId, ViewSheet>> sheetsByView;

        public Relations(Reading reading)
        {
            this.reading = reading;
            sheetsByView = new Lazy<ILookup<ElementId, ViewSheet>>(Placements);
        }

        Document Document => reading.Document;

        public Func<Element, Element> Follow(IEnumerable<string> relations)
        {
            var steps = relations.Select(Step).ToList();
            return element => steps.Aggregate(element, (current, step) => current == null ? null : step(current));
        }

        Func<Element, Element> Step(string relation)
        {
            return relation switch
            {
                "type" => reading.TypeOf,
                "level" => element => Shared(reading.LevelOf(element)),
                "phase" => element => Shared(Facts.PhaseId(element)),
                "phaseDemolished" => element => Shared(element.DemolishedPhaseId),
                "designOption" => element => element.DesignOption,
                "group" => element => Shared(element.GroupId),
                "ownerView" => element => Shared(element.OwnerViewId),
                "host" => Facts.Host,
                "parent" => Facts.Parent,
                "link" => element => reading.Link,
                "room" => InPhase((instance, phase) => instance.get_Room(phase)),
                "fromRoom" => InPhase((instance, phase) => instance.get_FromRoom(phase)),
                "toRoom" => InPhase((instance, phase) => instance.get_ToRoom(phase)),
                "space" => InPhase((instance, phase) => instance.get_Space(phase)),
                "system" => element => (element as MEPCurve)?.MEPSystem ?? SystemOf(element as FamilyInstance),
                "sheet" => element => Only(SheetsOf(element), "It is on several sheets."),
                _ => throw new ArgumentException("No such relation: " + relation),
            };
        }

        public string SheetNumbers(Element element)
        {
            var numbers = SheetsOf(element).Select(sheet => sheet.SheetNumber).Distinct().ToList();
            numbers.Sort(StringComparer.OrdinalIgnoreCase);
            return numbers.Count == 0 ? null : string.Join(", ", numbers);
        }

        public bool IsOnSheet(Element view) => sheetsByView.Value.Contains(view.Id);

        IEnumerable<ViewSheet> SheetsOf(Element element)
        {
            var sheets = element is View ? sheetsByView.Value[element.Id]
                : (element as RevisionCloud)?.GetSheetIds().Select(Shared) ?? new[] { Holder(element) };
            return element is View or Viewport or ScheduleSheetInstance && sheets.Contains(null)
                ? throw new InDoubt("It is placed, but on which sheet cannot be told.")
                : sheets.OfType<ViewSheet>();
        }

        ViewSheet Holder(Element placed) => Shared((placed as Viewport)?.SheetId ?? placed.OwnerViewId) as ViewSheet;

        Element Shared(ElementId id) => id == null ? null : reading.Shared(id);

        // In the last phase that has any. Revit's own default is the very last, which is often for future work.
        Func<Element, Element> InPhase<Place>(Func<FamilyInstance, Phase, Place> find) where Place : SpatialElement
        {
            var placed = Lookup.All<SpatialElement>(Document).Where(place => place is Place && place.Location != null);
            var used = new HashSet<ElementId>(placed.Select(Facts.PhaseId));
            Phase last = Document.Phases.Cast<Phase>().LastOrDefault(phase => used.Contains(phase.Id));
            return element => element is FamilyInstance instance && last != null ? find(instance, last) : null;
        }

        static Element SystemOf(FamilyInstance instance)
        {
            var connectors = instance?.MEPModel?.ConnectorManager?.Connectors.Cast<Connector>();
            var systems = connectors?.Select(connector => connector.MEPSystem).OfType<Element>();
            return systems == null ? null : Only(systems, "It is in several systems.");
        }

        static Element Only(IEnumerable<Element> elements, string otherwise)
        {
            var distinct = elements.GroupBy(element => element.Id).ToList();
            return distinct.Count > 1 ? throw new InDoubt(otherwise) : distinct.FirstOrDefault()?.First();
        }

        // GetAllPlacedViews leaves schedules out.
        ILookup<ElementId, ViewSheet> Placements()
        {
            var views = Lookup.All<Viewport>(Document).Select(port => (view: port.ViewId, sheet: Holder(port)));
            var schedules = Lookup.All<ScheduleSheetInstance>(Document)
                .Select(placed => (view: Facts.ScheduleOf(placed), sheet: Holder(placed)));
            return views.Concat(schedules).ToLookup(pair => pair.view, pair => pair.sheet);
        }
    }
}
