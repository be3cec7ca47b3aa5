// The frame around a user's script. user_script.py puts each part where its comment stands.
// $usings
using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;
using static McpScript;
using static McpTransactions;

// $types

// Not static, so that a script's own methods need not be.
class McpScript
{
    // Members, so that a script may declare variables of the same names, and its classes see them.
    internal static Document document;
    internal static UIDocument uidoc;
    internal static object[] parameters;
    internal static Action<Action> AfterCommit;

    public static object McpStart(RevitMcp.Job job)
    {
        document = job.Document;
        uidoc = job.UiDocument;
        parameters = job.Request.Items.Select(item => (object)item.Text).ToArray();
        AfterCommit = job.AfterCommit;
        McpJob = job;
        return new McpScript().McpBody();
    }

    // $members

    object McpBody()
    {
        goto McpStatements;
        // Where a bare "return;" leads. It comes first, since no goto may pass a using-declaration.
    _:
        return null;
    McpStatements:
        {
            // $statements
            // $value
        }
        return null;
    }
}

#if !REVIT2025_OR_GREATER
// Records need this, and .NET Framework lacks it.
namespace System.Runtime.CompilerServices
{
    static class IsExternalInit
    {
    }
}
#endif

namespace RevitMcp
{
    static class Entry
    {
        public static object Run(Job job) => McpScript.McpStart(job);
    }
}
