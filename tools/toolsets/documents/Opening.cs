using System;
using System.IO;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

namespace RevitMcp
{
    static class OpenDocument
    {
        public static object Run(Job job)
        {
            var application = job.Document.Application;
            string source = job.Request["path"].Text, mode = job.Request["mode"].Text;
            var path = ModelPathUtils.ConvertUserVisiblePathToModelPath(source);
            // What lies on a Revit Server is a central model, and cannot be inspected.
            var file = path.ServerPath ? null : Inspect(source);
            bool shared = file?.IsWorkshared ?? true, central = file?.IsCentral ?? true;
            if (mode == (central ? "read_only_local" : "local_copy"))
            {
                throw ToolFailure.Invalid(central
                    ? "That is the central model itself. Use mode detached or local_copy."
                    : "Mode local_copy needs a central model, and that is none.");
            }
            var options = new OpenOptions { Audit = job.Request["audit"].Flag };
            bool detaches = shared && mode.StartsWith("detached");
            if (detaches)
            {
                options.DetachFromCentralOption = mode == "detached"
                    ? DetachFromCentralOption.DetachAndPreserveWorksets
                    : DetachFromCentralOption.DetachAndDiscardWorksets;
            }
            if (shared)
            {
                options.SetOpenWorksetsConfiguration(Worksets(job.Request, path));
            }
            else if (job.Request["worksetNames"].Items.Count > 0)
            {
                throw ToolFailure.Invalid("That model has no worksets.");
            }
            var earlier = application.Documents.Cast<Document>().ToList();
            var twin = earlier.FirstOrDefault(open => Lookup.Same(source, OpenDocuments.Noted(open, "path"))
                || !detaches && Lookup.Same(source, open.PathName)
                || mode == "local_copy" && !open.IsLinked && Lookup.Same(source, Lookup.CentralPath(open)));
            if (twin != null)
            {
                throw ToolFailure.Invalid(twin.IsLinked
                    ? "That model is loaded as a link. Unload the link in Revit first."
                    : $"That model is open already. Give '{twin.Title}' as `document`.");
            }
            if (mode == "local_copy")
            {
                var local = ModelPathUtils.ConvertUserVisiblePathToModelPath(FreeName(source, application.Username));
                WorksharingUtils.CreateNewLocal(path, local);
                path = local;
            }
            bool activate = job.Request["activate"].Flag;
            var opened = activate
                ? new UIApplication(application).OpenAndActivateDocument(path, options, false).Document
                : application.OpenDocumentFile(path, options);
            if (earlier.Contains(opened))
            {
                throw ToolFailure.Invalid($"That model is open already, as '{opened.Title}'.");
            }
            DocumentState.Note(opened, "path", source);
            DocumentState.Note(opened, "mode", mode);
            // Without a mark, closing it asks first. On the screen, the user may change it without our seeing.
            string mark = activate || !job.KeepsMarks ? null : Job.MarkOf(opened) ?? "";
            DocumentState.Note(opened, "mark", mark);
            return new
            {
                state = DocumentState.Of(opened),
                format = file?.Format,
                worksetsOpen = Lookup.Worksets(opened).Where(one => one.IsOpen).Select(one => one.Name).ToList(),
            };
        }

        static BasicFileInfo Inspect(string path)
        {
            if (!File.Exists(path))
            {
                throw ToolFailure.Invalid($"Revit finds no file at {path}.");
            }
            return RevitFile.Openable(path);
        }

        static WorksetConfiguration Worksets(Data request, ModelPath path)
        {
            string choice = request["worksets"].Text;
            if (choice == "all")
            {
                return new WorksetConfiguration(WorksetConfigurationOption.OpenAllWorksets);
            }
            var configuration = new WorksetConfiguration(WorksetConfigurationOption.CloseAllWorksets);
            if (choice != "none")
            {
                var all = WorksharingUtils.GetUserWorksetInfo(path).ToList();
                var named = request["worksetNames"].Items
                    .Select(name => all.Find(workset => Lookup.Same(workset.Name, name.Text))
                        ?? throw Lookup.Unknown("workset", name.Text, all.Select(workset => workset.Name)))
                    .ToList();
                configuration.Open((choice == "open" ? named : all.Except(named)).Select(one => one.Id).ToList());
            }
            return configuration;
        }

        // Where Revit puts locals. An earlier one may hold work that was never synchronised.
        static string FreeName(string central, string user)
        {
            string folder = Environment.GetFolderPath(Environment.SpecialFolder.MyDocuments);
            string name = Path.GetFileNameWithoutExtension(central.Split('/').Last())
                + "_" + string.Concat(user.Split(Path.GetInvalidFileNameChars()));
            return Enumerable.Range(1, int.MaxValue)
                .Select(number => Path.Combine(folder, name + (number > 1 ? "_" + number : "") + ".rvt"))
                .First(path => !File.Exists(path));
        }
    }
}
