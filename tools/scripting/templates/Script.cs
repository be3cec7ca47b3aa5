// The frame around a user's script. user_script.py puts each part of the script where its comment stands.
// $usings
using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

// $types

static class McpScript
{
    // Fields, so that a script may declare variables of the same names.
    static Document document;
    static UIDocument uidoc;
    static object[] parameters;
    static Action<Action> AfterCommit;

    public static object McpStart(RevitMcp.Job job)
    {
        document = job.Document;
        uidoc = job.UiDocument;
        parameters = job.Request.Items.Select(item => (object)item.Text).ToArray();
        AfterCommit = job.AfterCommit;
        return McpBody();
    }

    // $members

    static object McpBody()
    {
        // $statements
        return null;
    }
}

namespace RevitMcp
{
    static class Entry
    {
        public static object Run(Job job) => McpScript.McpStart(job);
    }
}
