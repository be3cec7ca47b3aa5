// The frame that RevitModelMcp's execute-code needs around a user's script.
// $usings
using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

// $types

public static class Script
{
    // Fields, so that a script may declare variables of the same names.
    static ScriptContext ctx;
    static Document document;
    static UIDocument uidoc;
    static object[] parameters = { /* $parameters */ };

    public static object Execute(ScriptContext context)
    {
        ctx = context;
        document = context.Document;
        uidoc = context.UiDocument;
        return McpBody();
    }

    // $members

    static object McpBody()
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
