using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What can be asked of the document as a whole.
    static class DocumentFacts
    {
        public static object Read(Document document, string fact)
        {
            return fact switch
            {
                "application" => new
                {
                    version = document.Application.VersionNumber,
                    build = document.Application.VersionBuild,
                },
                "file" => Describe(document),
                "documents" => document.Application.Documents.Cast<Document>().Select(Describe).ToList(),
                "fileSize" => File.Exists(document.PathName) ? (object)new FileInfo(document.PathName).Length : null,
                "project" => Project(document.ProjectInformation),
                "units" => Measure.ProjectUnits(document),
                "phases" => document.Phases.Cast<Phase>()
                    .Select(phase => new { id = phase.Id, name = phase.Name }).ToList(),
                "worksets" => Lookup.Worksets(document)
                    .Select(workset => new
                    {
                        id = workset.Id.IntegerValue,
                        name = workset.Name,
                        kind = workset.Kind,
                        isOpen = workset.IsOpen,
                    })
                    .ToList(),
                "viewTypes" => Enum.GetNames(typeof(ViewType)),
                _ => throw new ArgumentException("No such fact: " + fact),
            };
        }

        public static IEnumerable<ElementId> Affected(FailureMessage warning)
        {
            return warning.GetFailingElements().Union(warning.GetAdditionalElements());
        }

        public static object Warning(FailureMessage warning)
        {
            return new
            {
                text = warning.GetDescriptionText(),
                severity = warning.GetSeverity(),
                ids = Affected(warning).ToList(),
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

        static object Project(ProjectInfo project)
        {
            return project == null ? null : new
            {
                name = project.Name,
                number = project.Number,
                client = project.ClientName,
                address = project.Address,
                buildingName = project.BuildingName,
                status = project.Status,
                author = project.Author,
            };
        }
    }
}
