namespace Autodesk.Revit.Exceptions;

// As in Revit, these share names with System's exceptions but do not derive from them.
public abstract partial class ApplicationException(string message) : Exception(message);
public partial class ArgumentException(string message) : ApplicationException(message);
public partial class ArgumentNullException(string message) : ArgumentException(message);
public partial class ArgumentOutOfRangeException(string message) : ArgumentException(message);
public partial class ArgumentsInconsistentException(string message) : ArgumentException(message);
public partial class InvalidOperationException(string message) : ApplicationException(message);
public partial class InvalidObjectException(string message) : InvalidOperationException(message);
public partial class ModificationForbiddenException(string message) : InvalidOperationException(message);
public partial class ModificationOutsideTransactionException(string message) : InvalidOperationException(message);
public partial class RegenerationFailedException(string message) : InvalidOperationException(message);
public partial class OperationCanceledException(string message) : ApplicationException(message);
public partial class InternalException(string message) : ApplicationException(message);
public partial class FileNotFoundException(string message) : ApplicationException(message);
public partial class CentralModelException(string message) : ApplicationException(message);
public partial class CentralModelContentionException(string message) : CentralModelException(message);
