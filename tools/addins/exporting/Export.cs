using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What Python must know before any file is written.
    static class ExportSurvey
    {
        public static object Run(Job job)
        {
            var (document, request) = (job.Document, job.Request);
            var sheets = Lookup.All<ViewSheet>(document).ToList();
            var others = Drawings.Views(document).ToList();
            var matched = request["matched"].Items.Select(id => document.GetElement(id.Id)).OfType<View>();
            var views = request["sheets"].Items
                .Select(name => (View)Lookup.Among("sheet", name.Text, sheets))
                .Concat(request["views"].Items.Select(name => Lookup.Among("view", name.Text, others)))
                .Concat(matched.Where(view => !view.IsTemplate && (view as ViewSheet)?.IsPlaceholder != true));
            request["elementIds"].Items.ForEach(id => Lookup.ById(document, id.Long));
            return new
            {
                title = document.Title,
                year = int.Parse(document.Application.VersionNumber),
                project = document.ProjectInformation?.Id,
                hasNavisworks = OptionalFunctionalityUtils.IsNavisworksExporterAvailable(),
                setups = request["setups"].Flag ? BaseExportOptions.GetPredefinedSetupNames(document) : null,
                views = views.Select(view => new
                {
                    id = view.Id,
                    name = view.Name,
                    number = (view as ViewSheet)?.SheetNumber,
                    is3d = view is View3D,
                    prints = view.CanBePrinted && (view as ViewSheet)?.IsPlaceholder != true,
                }).ToList(),
            };
        }
    }

    // Writes one file into an empty folder. Returns null, or why it failed.
    static class Export
    {
        public static object Run(Job job)
        {
            var (document, request) = (job.Document, job.Request);
            var (folder, name) = (request["folder"].Text, request["name"].Text);
            if (!Directory.Exists(folder))
            {
                throw new ToolFailure(
                    "unsupported", "Revit cannot see that folder. To export, run this server on Revit's computer.");
            }
            var views = request["views"].Items.Select(id => id.Id).ToList();
            var settings = request["settings"];
            try
            {
                bool done = request["format"].Text switch
                {
#if REVIT2022_OR_GREATER
                    "pdf" => document.Export(folder, views, Pdf(name)),
#endif
                    "dwg" => document.Export(folder, name + ".dwg", views, Dwg(document, settings)),
                    "ifc" => Ifc(job, folder, name + ".ifc", views, settings),
                    "nwc" => Nwc(document, folder, name + ".nwc", views, settings),
                    "png" => Image(document, folder, views, settings),
                    _ => false,
                };
                return done ? null : "Revit gave no reason.";
            }
            catch (Autodesk.Revit.Exceptions.ApplicationException error)
            {
                return Failure.Describe(error);
            }
        }

#if REVIT2022_OR_GREATER
        // Revit ignores FileName unless it combines, so it combines even one sheet.
        static PDFExportOptions Pdf(string name) => new PDFExportOptions
        {
            Combine = true,
            FileName = name,
            PaperFormat = ExportPaperFormat.Default,
            StopOnError = true,
            HideCropBoundaries = true,
            HideReferencePlane = true,
            HideScopeBoxes = true,
            HideUnreferencedViewTags = true,
        };
#endif

        static DWGExportOptions Dwg(Document document, Data settings)
        {
            var options = settings.Has("setup")
                ? DWGExportOptions.GetPredefinedOptions(document, settings["setup"].Text)
                : new DWGExportOptions();
            options.MergedViews = true; // Otherwise each view of a sheet is a file of its own.
            return options;
        }

        // The exporter changes the model as it works. Autodesk's own command rolls that back too.
        static bool Ifc(Job job, string folder, string name, List<ElementId> views, Data settings)
        {
            var options = new IFCExportOptions
            {
                FileVersion = Choice<IFCVersion>(settings["version"]),
                FilterViewId = views.FirstOrDefault() ?? ElementId.InvalidElementId,
            };
            options.AddOption("ExportIFCCommonPropertySets", "true");
            bool done = false;
            job.Preview(() => done = job.Document.Export(folder, name, options));
            return done;
        }

        static bool Nwc(Document document, string folder, string name, List<ElementId> views, Data settings)
        {
            var options = new NavisworksExportOptions
            {
                Coordinates = Choice<NavisworksCoordinates>(settings["coordinates"]),
                Parameters = Choice<NavisworksParameters>(settings["parameters"]),
                FacetingFactor = settings["facetingFactor"].Number,
                ConvertElementProperties = settings["convertElementProperties"].Flag,
                ConvertLights = settings["convertLights"].Flag,
                ConvertLinkedCADFormats = settings["convertLinkedCadFormats"].Flag,
                DivideFileIntoLevels = settings["divideFileIntoLevels"].Flag,
                ExportElementIds = settings["exportElementIds"].Flag,
                ExportLinks = settings["exportLinks"].Flag,
                ExportParts = settings["exportParts"].Flag,
                ExportRoomAsAttribute = settings["exportRoomAsAttribute"].Flag,
                ExportRoomGeometry = settings["exportRoomGeometry"].Flag,
                ExportUrls = settings["exportUrls"].Flag,
                FindMissingMaterials = settings["findMissingMaterials"].Flag,
                ExportScope = NavisworksExportScope.Model,
            };
            if (views.Count > 0)
            {
                options.ExportScope = NavisworksExportScope.View;
                options.ViewId = views[0];
            }
            else if (settings.Has("elementIds"))
            {
                options.ExportScope = NavisworksExportScope.SelectedElements;
                options.SetSelectedElementIds(settings["elementIds"].Items.Select(id => id.Id).ToList());
            }
            document.Export(folder, name, options);
            return true;
        }

        static bool Image(Document document, string folder, List<ElementId> views, Data settings)
        {
            Png.Export((View)document.GetElement(views[0]), folder, settings["pixelSize"].Int);
            return true;
        }

        static T Choice<T>(Data name) => (T)Enum.Parse(typeof(T), name.Text, true);
    }
}
