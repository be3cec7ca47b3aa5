using System.IO;
using System.Text.Json;

namespace Autodesk.Revit.DB
{
    /// <summary>A model's file, as JSON. It opens as the sample, or as its new `Project`; `Marks` shows a test what was saved.</summary>
    internal sealed record ModelFile(string Format = "2025", string Central = null, string User = "tester", Dictionary<long, string> Marks = null, string Comment = null, Guid? Project = null, int Syncs = 0)
    {
        public static ModelFile Read(string path) => File.Exists(path)
            ? JsonSerializer.Deserialize<ModelFile>(File.ReadAllText(path))
            : throw new Exceptions.FileNotFoundException("The file does not exist.");

        /// <summary>The sample's own paths are not on this disk.</summary>
        public void Write(string path)
        {
            if (Path.IsPathRooted(path))
                File.WriteAllText(path, JsonSerializer.Serialize(this));
        }
    }

    public partial class BasicFileInfo
    {
        public string Format { get; private init; }
        public bool IsWorkshared { get; private init; }
        public bool IsCentral { get; private init; }
        public bool IsSavedInLaterVersion => int.Parse(Format) > 2025;

        public static BasicFileInfo Extract(string file)
        {
            Require.Argument(!File.Exists(file) || File.ReadAllText(file).StartsWith('{'), "The file is no Revit file.");
            var read = ModelFile.Read(file);
            return new() { Format = read.Format, IsWorkshared = read.Central != null, IsCentral = read.Central == file };
        }
    }

    public enum DetachFromCentralOption { DoNotDetach, DetachAndPreserveWorksets, DetachAndDiscardWorksets }

    public enum WorksetConfigurationOption { OpenAllWorksets, CloseAllWorksets }

    public partial class WorksetConfiguration(WorksetConfigurationOption option)
    {
        private readonly List<WorksetId> opened = [];

        public void Open(IList<WorksetId> worksetsToOpen) => opened.AddRange(worksetsToOpen);
        internal bool Opens(WorksetId id) => option == WorksetConfigurationOption.OpenAllWorksets || opened.Contains(id);
    }

    public partial class WorksetPreview
    {
        public WorksetId Id { get; internal init; }
        public string Name { get; internal init; }
    }

    public partial class OpenOptions
    {
        public bool Audit { get; set; }
        public DetachFromCentralOption DetachFromCentralOption { get; set; }
        internal WorksetConfiguration Worksets { get; private set; }

        public void SetOpenWorksetsConfiguration(WorksetConfiguration openConfiguration) => Worksets = openConfiguration;
    }

    public static partial class WorksharingUtils
    {
        public static IList<WorksetPreview> GetUserWorksetInfo(ModelPath path) => ModelFile.Read(path.Text).Central == null
            ? throw new Exceptions.CentralModelException("The model is not workshared.")
            : [.. new[] { "Workset1", "Shared Levels and Grids", "Interiors", "Landscape" }.Select((name, id) => new WorksetPreview { Id = new(id), Name = name })];

        public static void CreateNewLocal(ModelPath sourcePath, ModelPath targetPath)
        {
            var central = ModelFile.Read(sourcePath.Text);
            Require.Argument(central.Central == sourcePath.Text, "The model is not workshared, or is a local file.");
            Require.Argument(central.Format == "2025", "The central model is not saved in the current Revit version.");
            Require.State(!File.Exists(targetPath.Text), "File already exists!");
            central.Write(targetPath.Text);
        }
    }
}

namespace Autodesk.Revit.Exceptions
{
    public partial class CannotOpenBothCentralAndLocalException(string message) : InvalidOperationException(message);
    public partial class WrongUserException(string message) : InvalidOperationException(message);
}

namespace Autodesk.Revit.ApplicationServices
{
    using Autodesk.Revit.DB;

    public partial class Application
    {
        /// <summary>Builds what a file holds, workshared or not. The extra `ModelFiles` sets it.</summary>
        internal Func<bool, Document> BuildModel { get; set; }

        public Document OpenDocumentFile(ModelPath modelPath, OpenOptions openOptions)
        {
            var (path, file, detach) = (modelPath.Text, ModelFile.Read(modelPath.Text), openOptions.DetachFromCentralOption);
            var detached = file.Central != null && detach != DetachFromCentralOption.DoNotDetach;
            if (file.Central != null && !detached)
            {
                if (OpenDocuments.Any(open => !open.IsDetached && open.CentralPath == file.Central && (open.PathName == file.Central) != (path == file.Central)))
                    throw new Exceptions.CannotOpenBothCentralAndLocalException("Cannot open the local model and the central model in the same Revit session.");
                if (path != file.Central && file.User != Username)
                    throw new Exceptions.WrongUserException("The local file is not owned by the current user.");
            }
            var shared = file.Central != null && detach != DetachFromCentralOption.DetachAndDiscardWorksets;
            var document = OpenSavedProject(file) ?? BuildModel(shared);
            document.Title = Path.GetFileNameWithoutExtension(path) + (detached ? "_detached" : "");
            (document.PathName, document.IsDetached, document.CentralPath) = (detached ? "" : path, detached, shared ? file.Central : null);
            if (document.IsNew && shared && !detached)
                document.FallBehind(file);
            document.IsReadOnlyFile = !detached && new FileInfo(path).IsReadOnly;
            foreach (var workset in document.GetWorksetTable().Worksets.Where(workset => workset.Kind == WorksetKind.UserWorkset))
                workset.IsOpen = openOptions.Worksets?.Opens(workset.Id) ?? true;
            return document;
        }
    }
}
