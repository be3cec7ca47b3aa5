using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;

namespace RevitMcp
{
    // What can be asked of an element besides its parameters. Lengths are mm.
    static class ElementFacts
    {
        // Beams, stairs, roofs and the like have no LevelId, only one of these.
        static readonly BuiltInParameter[] LevelParameters =
        {
            BuiltInParameter.INSTANCE_REFERENCE_LEVEL_PARAM, BuiltInParameter.RBS_START_LEVEL_PARAM,
            BuiltInParameter.STAIRS_BASE_LEVEL_PARAM, BuiltInParameter.ROOF_CONSTRAINT_LEVEL_PARAM,
            BuiltInParameter.INSTANCE_SCHEDULE_ONLY_LEVEL_PARAM,
        };

        public static Func<Element, object> Reader(Reading reading, View view, string fact)
        {
            Document document = reading.Document;
            ElementType TypeOf(Element element) =>
                element as ElementType ?? reading.Shared(element.GetTypeId()) as ElementType;
            string NameOf(ElementId id) => reading.Shared(id ?? ElementId.InvalidElementId)?.Name;
            return fact switch
            {
                "id" => element => Ids.Number(element.Id),
                "name" => element => element.Name,
                "uniqueId" => element => element.UniqueId,
                "roomName" => element =>
                    (element as SpatialElement)?.get_Parameter(BuiltInParameter.ROOM_NAME)?.AsString(),
                "class" => element => element.GetType().Name,
                "category" => element => element.Category?.Name,
                "categoryId" => element => element.Category?.Id,
                "builtInCategory" => element =>
                    element.Category == null ? null : Lookup.BuiltInName(Ids.Number(element.Category.Id)),
                "family" => element => TypeOf(element)?.FamilyName,
                "type" => element => TypeOf(element)?.Name,
                "typeId" => element => TypeOf(element)?.Id,
                "level" => element => NameOf(LevelId(element)),
                "phase" => element => NameOf(PhaseId(element)),
                "areaScheme" => element => (element as Area)?.AreaScheme.Name,
                "workset" => element => document.IsWorkshared
                    ? document.GetWorksetTable().GetWorkset(element.WorksetId)?.Name
                    : null,
                "hasWarnings" => element => reading.Warnings.Contains(element.Id),
                "isSecondary" => element => reading.HasOptions && element.DesignOption?.IsPrimary == false,
                "warnings" => element => reading.Warnings[element.Id].Select(DocumentFacts.Warning).ToList(),
                "parameters" => element => AllParameters(reading, element, false),
                "typeParameters" => element =>
                    AllParameters(reading, reading.Shared(element.GetTypeId()), true),
                "partsKind" => element =>
                    element is Group ? "group" : element is FamilyInstance ? "family instance" : null,
                "pinned" => element => element.Pinned,
                "viewSpecific" => element => element.ViewSpecific,
                "location" => element => Location(element),
                "box" => element => Corners(element.get_BoundingBox(null)),
                "isPlaced" => element => element.Location != null,
                "roomArea" => element => (element as Room)?.Area * Math.Pow(Measure.MmPerFoot / 1000, 2),
                "roomVolume" => element => (element as Room)?.Volume * Math.Pow(Measure.MmPerFoot / 1000, 3),
                "boundaries" => element => element is Room room ? Boundaries(room) : null,
                "elevation" => element => ((Level)element).Elevation * Measure.MmPerFoot,
                "isGross" => element => ((AreaScheme)element).IsGrossBuildingArea,
                "isInPlace" => element => ((Family)element).IsInPlace,
                "isLinked" => element => ((ImportInstance)element).IsLinked,
                "isExternal" => element => element.IsExternalFileReference(),
                "link" => element => Link(element),
                "transform" => element => Placement(((RevitLinkInstance)element).GetTotalTransform()),
                "basePoint" => element => BasePointOf((BasePoint)element),
                "viewType" => element => ((View)element).ViewType,
                "isTemplate" => element => ((View)element).IsTemplate,
                "viewLevel" => element => (element as ViewPlan)?.GenLevel?.Name,
                "scale" => element => ViewContent.Scale((View)element),
                "template" => element => NameOf(((View)element).ViewTemplateId),
                "templateId" => element => ((View)element).ViewTemplateId,
                "sheetNumber" => element => (element as ViewSheet)?.SheetNumber,
                "placedViews" => element => ((ViewSheet)element).GetAllPlacedViews(),
                "discipline" => element => ViewContent.Discipline((View)element),
                "filters" => element => ViewContent.Filters((View)element),
                "viewSettings" => element => ViewContent.Settings((View)element),
                "schedule" => element => ViewContent.Schedule(reading, (ViewSchedule)element),
                "isOverridden" => element => ViewContent.IsOverridden(view, element),
                _ => throw new ArgumentException("No such fact: " + fact),
            };
        }

        public static ElementId LevelId(Element element) =>
            OrParameter(element, element.LevelId, LevelParameters);

        public static ElementId PhaseId(Element element) =>
            OrParameter(element, element.CreatedPhaseId, BuiltInParameter.ROOM_PHASE);

        static ElementId OrParameter(Element element, ElementId id, params BuiltInParameter[] fallbacks)
        {
            foreach (BuiltInParameter fallback in fallbacks)
            {
                if (id != null && id != ElementId.InvalidElementId)
                {
                    break;
                }
                id = element.get_Parameter(fallback)?.AsElementId();
            }
            return id;
        }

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

        static object Location(Element element)
        {
            switch (element.Location)
            {
                case LocationPoint point:
                    return Measure.Mm(point.Point);
                case LocationCurve curve:
                    return Extent(curve.Curve);
                default:
                    return null;
            }
        }

        // The length, then the start and the end if it has them. Flat, as there may be 100,000 of these.
        static double[] Extent(Curve curve)
        {
            double[] length = { curve.Length * Measure.MmPerFoot };
            double[] End(int index) => Measure.Mm(curve.GetEndPoint(index));
            return curve.IsBound ? length.Concat(End(0)).Concat(End(1)).ToArray() : length;
        }

        static object Boundaries(Room room)
        {
            object Side(BoundarySegment side) =>
                new { curve = Extent(side.GetCurve()), element = side.ElementId };
            return room.GetBoundarySegments(new SpatialElementBoundaryOptions())
                ?.Select(loop => loop.Select(Side).ToList())
                .ToList();
        }

        // The lowest corner, then the highest, in model coordinates; a box may have a transform of its own.
        public static double[] Corners(BoundingBoxXYZ box)
        {
            if (box == null)
            {
                return null;
            }
            XYZ[] ends = { box.Min, box.Max };
            Transform transform = box.Transform;
            if (transform.IsIdentity)
            {
                return ends.SelectMany(Measure.Mm).ToArray();
            }
            var points = from x in ends from y in ends from z in ends select new XYZ(x.X, y.Y, z.Z);
            var corners = points.Select(point => Measure.Mm(transform.OfPoint(point))).ToList();
            int[] axes = { 0, 1, 2 };
            var lowest = axes.Select(axis => corners.Min(corner => corner[axis]));
            var highest = axes.Select(axis => corners.Max(corner => corner[axis]));
            return lowest.Concat(highest).ToArray();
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
