using System.Collections.Generic;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Answers Revit's questions while one family loads. It asks only about what is loaded and differs.
    sealed class FamilyLoading : IFamilyLoadOptions
    {
        readonly string name;
        readonly bool overwriteValues;

        public readonly List<string> NestedKept = new List<string>();

        public FamilyLoading(string name, bool overwriteValues)
        {
            this.name = name;
            this.overwriteValues = overwriteValues;
        }

        public bool Differed { get; private set; }

        public bool OnFamilyFound(bool familyInUse, out bool overwriteParameterValues)
        {
            overwriteParameterValues = overwriteValues;
            return Differed = true;
        }

        // A shared family that is nested in this one is also placed by itself, so the project's wins.
        public bool OnSharedFamilyFound(
            Family sharedFamily, bool familyInUse, out FamilySource source, out bool overwriteParameterValues)
        {
            if (Lookup.Same(sharedFamily.Name, name))
            {
                source = FamilySource.Family;
                return OnFamilyFound(familyInUse, out overwriteParameterValues);
            }
            NestedKept.Add(sharedFamily.Name);
            source = FamilySource.Project;
            overwriteParameterValues = false;
            return true;
        }
    }
}
