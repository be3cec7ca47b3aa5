using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;

namespace RevitMcp
{
    // What only the read engine asks of an element, besides what Facts reads for everyone.
    static class ElementFacts
    {
        // Set by the program that has RareFacts.cs.
        public static Func<Reading, View, string, Func<Element, object>> Rare;

        public static Func<Element, object> Reader(Reading reading, View view, string fact)
        {
            if (fact.Contains("."))
            {
                string[] path = fact.Split('.');
                var follow = reading.Relations.Follow(path.Take(path.Length - 1));
                var read = Reader(path.Contains("link") ? reading.OfHost : reading, view, path.Last());
                return element => follow(element) is Element other ? read(other) : null;
            }
            return fact switch
            {
                // As an element, a room is called "Office 101".
                "ownName" => element => element is SpatialElement
                    ? element.get_Parameter(BuiltInParameter.ROOM_NAME)?.AsString()
                    : element.Name,
                "type" or "family" => ForEachType(reading.Reader(fact)),
                "typeId" => element => reading.IdOf(reading.TypeOf(element)?.Id),
                "phase" => element => reading.NameOf(Facts.PhaseId(element)),
                "box" => element => Facts.Corners(element.get_BoundingBox(null), reading.ToHost),
                "isNested" => element => Facts.Parent(element) != null,
                "categoryId" => element => element.Category?.Id,
                "builtInCategory" => element =>
                    element.Category == null ? null : Lookup.BuiltInName(Ids.Number(element.Category.Id)),
                "viewSpecific" => element => element.ViewSpecific,
                "idGap" => IdGaps(),
                "isDemolished" => element => element.DemolishedPhaseId != ElementId.InvalidElementId,
                "hasLevel" => element => reading.LevelOf(element) != null,
                "isLevelByHeight" => element => reading.LevelOf(element, byHeight: false) == null && reading.LevelOf(element) != null,
                "isOpening" => element => element.Category != null && (BuiltInCategory)Ids.Number(element.Category.Id)
                    is BuiltInCategory.OST_Doors or BuiltInCategory.OST_Windows,
                "system" => element => element.get_Parameter(BuiltInParameter.RBS_SYSTEM_NAME_PARAM)?.AsString(),
                "linkName" => element => reading.LinkName,
                "onSheets" => element => reading.Relations.SheetNumbers(element),
                "isOnSheet" => element => reading.Relations.IsOnSheet(element),
                "isInternalSchedule" => element => Facts.IsInternalSchedule(element),
                "areaScheme" => element => ((element as Area)?.AreaScheme ?? (element as ViewPlan)?.AreaScheme)?.Name,
                "hasWarnings" => element => reading.Warnings.Contains(element.Id),
                "isSecondary" => element => reading.HasOptions && Facts.IsSecondary(element),
                "parameters" => element => AllParameters(reading, element, false),
                "location" => element => Location(element, reading.ToHost),
                "isPlaced" => element => element.Location != null,
                "roomArea" => element => (element as Room)?.Area * Math.Pow(Measure.MmPerFoot / 1000, 2),
                "elevation" => element => ((Level)element).Elevation * Measure.MmPerFoot,
                "isGross" => element => ((AreaScheme)element).IsGrossBuildingArea,
                "isInPlace" => element => ((Family)element).IsInPlace,
                "isLinked" => element => ((ImportInstance)element).IsLinked,
                "isLinkedCad" => element => Lookup.IsLinkedCad(element),
                "viewType" => element => ((View)element).ViewType,
                "isTemplate" => element => (element as View)?.IsTemplate,
                "viewLevel" => element => (element as ViewPlan)?.GenLevel?.Name,
                "scale" => element => Facts.Scale((View)element),
                "template" => element => reading.NameOf(((View)element).ViewTemplateId),
                "sheetNumber" => element => (element as ViewSheet)?.SheetNumber,
                _ => Rare?.Invoke(reading, view, fact) ?? reading.Reader(fact),
            };
        }

        static Func<Element, object> ForEachType(Func<Element, object> read)
        {
            var known = new Dictionary<ElementId, object>();
            return element =>
            {
                ElementId type = element is ElementType ? element.Id : element.GetTypeId();
                return known.TryGetValue(type, out object value) ? value : known[type] = read(element);
            };
        }

        // How far each id is from the one before: small numbers that repeat, unlike the ids.
        static Func<Element, object> IdGaps()
        {
            long last = 0;
            return element => -last + (last = Ids.Number(element.Id));
        }

        // Revit neither lists a note's text among its parameters nor finds it by name.
        public static Parameter NoteText(Element element) => (element as TextNote)?.get_Parameter(BuiltInParameter.TEXT_TEXT);

        public static object AllParameters(Reading reading, Element owner, bool onType)
        {
            Parameters parameters = reading.Parameters;
            return Parameters.On(owner).Append(NoteText(owner)).OfType<Parameter>().Select(parameter => new[]
            {
                parameters.Describe(parameter, onType),
                Unreadable.Guard(() => parameters.Value(parameter)),
                Unreadable.Guard(() => parameters.Label(parameter)),
            }).ToList();
        }

        static object Location(Element element, Transform toHost) => element.Location switch
        {
            LocationPoint point => Measure.Mm(toHost.OfPoint(point.Point)),
            LocationCurve curve => Extent(curve.Curve, toHost),
            _ => null,
        };

        // The length, then the start and the end if it has them. Flat, as there may be 100,000 of these.
        public static double[] Extent(Curve curve, Transform toHost)
        {
            double[] length = { curve.Length * Measure.MmPerFoot };
            double[] End(int index) => Measure.Mm(toHost.OfPoint(curve.GetEndPoint(index)));
            return curve.IsBound ? length.Concat(End(0)).Concat(End(1)).ToArray() : length;
        }
    }
}
