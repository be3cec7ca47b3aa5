using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What a model's or a family's file says of itself, without being opened.
    static class RevitFile
    {
        public static BasicFileInfo Header(string path)
        {
            try
            {
                return BasicFileInfo.Extract(path);
            }
            catch (Autodesk.Revit.Exceptions.ApplicationException error)
            {
                throw ToolFailure.Invalid($"Revit cannot read {path}, so nothing was done. {error.Message}");
            }
        }

        public static BasicFileInfo Openable(string path)
        {
            var file = Header(path);
            return file.IsSavedInLaterVersion
                ? throw ToolFailure.Invalid($"{path} is from Revit {file.Format}, and needs that newer Revit.")
                : file;
        }
    }
}
