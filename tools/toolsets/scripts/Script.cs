// The frame around a user's script. user_script.py puts each part where its comment stands.
// $usings
// $imports
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Autodesk.Revit.Attributes;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Analysis;
using Autodesk.Revit.DB.Architecture;
using Autodesk.Revit.DB.Electrical;
using Autodesk.Revit.DB.Mechanical;
using Autodesk.Revit.DB.Plumbing;
using Autodesk.Revit.DB.Structure;
using Autodesk.Revit.DB.Visual;
using Autodesk.Revit.UI;
using Autodesk.Revit.UI.Selection;
using static McpScript;
using McpHost = RevitMcp.McpHost;
using McpDB = Autodesk.Revit.DB;
using McpUI = Autodesk.Revit.UI;

// $types

// $macros

// Not static, so that a script's own methods need not be.
class McpScript
{
    // Members, so that a script may declare variables of the same names, and its classes see them.
    // A line is left out if the script has a member of that name.
    internal static ref McpDB.Document document => ref McpHost.Document;
    internal static ref McpUI.UIDocument uidoc => ref McpHost.Window;
    internal static ref object[] parameters => ref McpHost.Parameters;
    internal static ref string message => ref McpHost.Message;
    internal static McpDB.Document doc => McpHost.Document;
    internal static McpUI.UIApplication uiapp => McpHost.Window.Application;
    internal static Autodesk.Revit.ApplicationServices.Application app => McpHost.Document.Application;
    internal static McpUI.ExternalCommandData commandData => new McpUI.ExternalCommandData();
    internal McpUI.UIDocument ActiveUIDocument => McpHost.Window;
    internal McpDB.Document Document => McpHost.Document;
    internal McpDB.View ActiveView { get => McpHost.Window.ActiveView; set => McpHost.Show(value); }
    internal void RequestViewChange(McpDB.View view) => McpHost.Request(view);
    internal McpUI.Selection.Selection Selection => McpHost.Window.Selection;

    // $given

    // $members

    internal object McpBody()
    {
        // $start
        // Where a bare "return;" leads. It comes first, since no goto may pass a using-declaration.
    _:
        return null;
    McpStatements:
        {
            // $statements
            // $value
            // $entry
        }
        return null;
    }
}
