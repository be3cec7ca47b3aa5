using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;

namespace RevitMcp
{
    // The read program with the facts that few calls need, which are kept out of the upload that
    // every first read waits for. engine.py finds their names in the two switches here.
    static class RareFacts
    {
        public static object Run(Job job)
        {
            ElementFacts.Rare = Reader;
            Read.Rare = Answer;
            Scope.EachStorey = Storeys.Each;
            return Read.Run(job);
        }

        static IEnumerable<object> Answer(Reading reading, Data question)
        {
            string asked = question["read"].Text;
            return asked switch
            {
                "rows" => reading.Slices.InLists(ViewContent.Rows(reading.Document, question["schedule"].Text)),
                "site" => new[] { Site(reading.Document) },
                "documents" => new[] { reading.Document.Application.Documents.Cast<Document>().Select(Describe).ToList() },
                "defaultTemplates" => reading.Slices.InLists(Lookup.All<ViewFamilyType>(reading.Document)
                    .Select(type => new { family = type.FamilyName, name = type.Name, templateId = type.DefaultTemplateId })),
                _ => null,
            };
        }

        static object Describe(Document open)
        {
            return new
            {
                title = open.Title,
                path = open.PathName,
                isActive = OpenDocuments.IsActive(open),
                isLinked = open.IsLinked,
                isFamilyDocument = open.IsFamilyDocument,
                isWorkshared = open.IsWorkshared,
                isDetached = open.IsDetached,
                isModified = open.IsModified,
                centralPath = Unreadable.Guard(() => Lookup.CentralPath(open)),
                openedByMcp = OpenDocuments.Noted(open, "mode") != null,
            };
        }

        static object Site(Document document)
        {
            return new
            {
                active = document.ActiveProjectLocation.Name,
                name = document.SiteLocation.PlaceName,
                locations = document.ProjectLocations.Cast<ProjectLocation>()
                    .Select(location => location.Name).ToList(),
                radians = document.ActiveProjectLocation.GetProjectPosition(XYZ.Zero).Angle,
            };
        }

        // A level has only a height.
        static object Centre(Element element, Transform toHost)
        {
            if (Facts.Bounds(element) is not double[] box)
            {
                return null;
            }
            var middle = new XYZ(box[0] + box[3], box[1] + box[4], box[2] + box[5]) / (2 * Measure.MmPerFoot);
            double[] centre = Measure.Mm(toHost.OfPoint(middle));
            return element is Level ? new object[] { null, null, centre[2] } : (object)centre;
        }

        static Func<Element, object> Reader(Reading reading, View view, string fact)
        {
            return fact switch
            {
                "link" => element => Link(element),
                "transform" => element => Placement(((RevitLinkInstance)element).GetTotalTransform()),
                "basePoint" => element => BasePointOf((BasePoint)element),
                "warnings" => element => reading.Warnings[element.Id].Select(DocumentFacts.Warning).ToList(),
                "hasBox" => element => element.get_BoundingBox(null) != null,
                "centre" => element => Centre(element, reading.ToHost),
                "templateId" => element => ((View)element).ViewTemplateId,
                "discipline" => element => ViewContent.Discipline((View)element),
                "filters" => element => ViewContent.Filters((View)element),
                "schedule" => element => ViewContent.Schedule((ViewSchedule)element),
                "isOverridden" => ViewContent.IsOverridden(view),
                "viewSettings" => element => ViewSettings.Of((View)element),
                "typeParameters" => element =>
                    ElementFacts.AllParameters(reading, reading.Shared(element.GetTypeId()), true),
                "partsKind" => element =>
                    element is Group ? "group" : element is FamilyInstance ? "family instance" : null,
                "roomVolume" => element => (element as Room)?.Volume * Math.Pow(Measure.MmPerFoot / 1000, 3),
                "boundaries" => element => element is Room room ? Boundaries(reading, room) : null,
                "placedView" => element => (element as Viewport)?.ViewId ?? Facts.ScheduleOf((ScheduleSheetInstance)element),
                "revisions" => element => Revisions((ViewSheet)element),
                "optionSet" => element =>
                    reading.NameOf(element.get_Parameter(BuiltInParameter.OPTION_SET_ID)?.AsElementId()),
                "isPrimary" => element => ((DesignOption)element).IsPrimary,
                "levelsSpanned" => LevelsSpanned.Reader(reading),
                "storeys" => Storeys.Count(reading.Document),
                "viewsHeld" => ViewsHeld(reading),
                _ => null,
            };
        }

        static Func<Element, object> ViewsHeld(Reading reading)
        {
            var names = Lookup.All<Viewport>(reading.Document)
                .Select(port => (sheet: port.SheetId, name: reading.NameOf(port.ViewId)))
                .OrderBy(view => view.name, StringComparer.OrdinalIgnoreCase)
                .ToLookup(view => view.sheet, view => view.name);
            return sheet => names.Contains(sheet.Id) ? string.Join("; ", names[sheet.Id]) : null;
        }

        static object Boundaries(Reading reading, Room room)
        {
            object Side(BoundarySegment side) =>
                new { curve = ElementFacts.Extent(side.GetCurve(), reading.ToHost), element = reading.IdOf(side.ElementId) };
            return room.GetBoundarySegments(new SpatialElementBoundaryOptions())
                ?.Select(loop => loop.Select(Side).ToList())
                .ToList();
        }

        static object Revisions(ViewSheet sheet)
        {
            return sheet.GetAllRevisionIds().Select(id => (Revision)sheet.Document.GetElement(id)).Select(revision => new
            {
                number = sheet.GetRevisionNumberOnSheet(revision.Id),
                description = revision.Description,
                date = revision.RevisionDate,
                isCurrent = revision.Id == sheet.GetCurrentRevision(),
            }).ToList();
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
                return new
                {
                    status = file.GetLinkedFileStatus(),
                    pathType = file.PathType,
                    path = Lookup.LinkPath(type),
                    nested = revit?.IsNestedLink,
                };
            }
            if (revit == null)
            {
                return null; // An imported CAD file.
            }
            string served = Lookup.LinkPath(type);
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
