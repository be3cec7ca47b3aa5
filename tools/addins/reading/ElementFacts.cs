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
        // Facts that few calls need, kept out of the upload that every first read waits for.
        public static readonly Dictionary<string, Func<Element, object>> Added =
            new Dictionary<string, Func<Element, object>>();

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
                "isDemolished" => element => element.DemolishedPhaseId != ElementId.InvalidElementId,
                "hasLevel" => element => reading.LevelOf(element) != null,
                "isOpening" => element => element.Category != null && (BuiltInCategory)Ids.Number(element.Category.Id)
                    is BuiltInCategory.OST_Doors or BuiltInCategory.OST_Windows,
                "system" => element => element.get_Parameter(BuiltInParameter.RBS_SYSTEM_NAME_PARAM)?.AsString(),
                "linkName" => element => reading.LinkName,
                "onSheets" => element => reading.Relations.SheetNumbers(element),
                "isInternalSchedule" => element => IsInternalSchedule(element),
                "areaScheme" => element => (element as Area)?.AreaScheme.Name,
                "hasWarnings" => element => reading.Warnings.Contains(element.Id),
                "isSecondary" => element => reading.HasOptions && element.DesignOption?.IsPrimary == false,
                "warnings" => element => reading.Warnings[element.Id].Select(DocumentFacts.Warning).ToList(),
                "parameters" => element => AllParameters(reading, element, false),
                "typeParameters" => element =>
                    AllParameters(reading, reading.Shared(element.GetTypeId()), true),
                "partsKind" => element =>
                    element is Group ? "group" : element is FamilyInstance ? "family instance" : null,
                "location" => element => Location(element, reading.ToHost),
                "isPlaced" => element => element.Location != null,
                "roomArea" => element => (element as Room)?.Area * Math.Pow(Measure.MmPerFoot / 1000, 2),
                "roomVolume" => element => (element as Room)?.Volume * Math.Pow(Measure.MmPerFoot / 1000, 3),
                "boundaries" => element => element is Room room ? Boundaries(reading, room) : null,
                "elevation" => element => ((Level)element).Elevation * Measure.MmPerFoot,
                "isGross" => element => ((AreaScheme)element).IsGrossBuildingArea,
                "isInPlace" => element => ((Family)element).IsInPlace,
                "isLinked" => element => ((ImportInstance)element).IsLinked,
                "isExternal" => element => element.IsExternalFileReference(),
                "link" => element => Link(element),
                "transform" => element => Placement(((RevitLinkInstance)element).GetTotalTransform()),
                "basePoint" => element => BasePointOf((BasePoint)element),
                "viewType" => element => ((View)element).ViewType,
                "isTemplate" => element => (element as View)?.IsTemplate,
                "viewLevel" => element => (element as ViewPlan)?.GenLevel?.Name,
                "scale" => element => ViewContent.Scale((View)element),
                "template" => element => reading.NameOf(((View)element).ViewTemplateId),
                "templateId" => element => ((View)element).ViewTemplateId,
                "sheetNumber" => element => (element as ViewSheet)?.SheetNumber,
                "discipline" => element => ViewContent.Discipline((View)element),
                "filters" => element => ViewContent.Filters((View)element),
                "schedule" => element => ViewContent.Schedule((ViewSchedule)element),
                "isOverridden" => element => ViewContent.IsOverridden(view, element),
                _ => Added.TryGetValue(fact, out var added) ? added : reading.Reader(fact),
            };
        }

        // Revit keeps one for each title block. The Project Browser does not show them.
        public static bool IsInternalSchedule(Element element) => element is ViewSchedule schedule
            && (schedule.IsTitleblockRevisionSchedule || schedule.IsInternalKeynoteSchedule);

        static object AllParameters(Reading reading, Element owner, bool onType)
        {
            Parameters parameters = reading.Parameters;
            return Parameters.On(owner).Select(parameter => new[]
            {
                parameters.Describe(parameter, onType),
                Unreadable.Guard(() => parameters.Value(parameter)),
                Unreadable.Guard(() => parameters.Label(parameter)),
            }).ToList();
        }

        static object Location(Element element, Transform toHost)
        {
            switch (element.Location)
            {
                case LocationPoint point:
                    return Measure.Mm(toHost.OfPoint(point.Point));
                case LocationCurve curve:
                    return Extent(curve.Curve, toHost);
                default:
                    return null;
            }
        }

        // The length, then the start and the end if it has them. Flat, as there may be 100,000 of these.
        static double[] Extent(Curve curve, Transform toHost)
        {
            double[] length = { curve.Length * Measure.MmPerFoot };
            double[] End(int index) => Measure.Mm(toHost.OfPoint(curve.GetEndPoint(index)));
            return curve.IsBound ? length.Concat(End(0)).Concat(End(1)).ToArray() : length;
        }

        static object Boundaries(Reading reading, Room room)
        {
            object Side(BoundarySegment side) =>
                new { curve = Extent(side.GetCurve(), reading.ToHost), element = reading.IdOf(side.ElementId) };
            return room.GetBoundarySegments(new SpatialElementBoundaryOptions())
                ?.Select(loop => loop.Select(Side).ToList())
                .ToList();
        }

        static object Placement(Transform transform)
        {
            double radians = Math.Atan2(transform.BasisX.Y, transform.BasisX.X);
            return new { isIdentity = transform.IsIdentity, origin = Measure.Mm(transform.Origin), radians };
        }

        static object BasePointOf(BasePoint point)
        {
#if REVIT2022_OR_GREATER
            return new { position = Measure.Mm(point.Position), clipped = (bool?)point.Clipped };
#else
            // Position and Clipped came with updates of 2020 and 2021. A base point's box is the point.
            return new { position = Measure.Mm(point.get_BoundingBox(null).Min), clipped = (bool?)null };
#endif
        }

        static object Link(Element type)
        {
            if (type is ImageType image)
            {
#if REVIT2021_OR_GREATER
                return new { status = image.Status, path = image.Path };
#else
                return new { status = "Imported", path = image.Path }; // Revit 2020 cannot link an image.
#endif
            }
            var revit = type as RevitLinkType;
            if (type.IsExternalFileReference())
            {
                ExternalFileReference file = type.GetExternalFileReference();
                string path = Lookup.Visible(file.GetAbsolutePath());
                return new
                {
                    status = file.GetLinkedFileStatus(),
                    pathType = file.PathType,
                    path,
                    nested = revit?.IsNestedLink,
                };
            }
            if (revit == null)
            {
                return null; // An imported CAD file.
            }
            string served = type.GetExternalResourceReferences().Values.FirstOrDefault()?.InSessionPath;
            string pathType = served?.Contains("://") == true ? "Cloud" : "Unknown";
            return new
            {
                status = revit.GetLinkedFileStatus(),
                pathType,
                path = served,
                nested = revit.IsNestedLink,
            };
        }
    }
}
