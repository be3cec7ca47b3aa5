using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Stores one value. A type, a type's name and a view template are set through the element.
    static class Setter
    {
        public static BuiltInParameter BuiltIn(Parameter parameter)
        {
            long id = Ids.Number(parameter.Id);
            return id < 0 ? (BuiltInParameter)id : BuiltInParameter.INVALID;
        }

        public static bool IsType(Parameter parameter) =>
            BuiltIn(parameter) is BuiltInParameter.ELEM_TYPE_PARAM or BuiltInParameter.ELEM_FAMILY_AND_TYPE_PARAM
            && parameter.Element.CanHaveTypeAssigned();

        public static bool IsTypeName(Parameter parameter) =>
            BuiltIn(parameter) == BuiltInParameter.SYMBOL_NAME_PARAM
            && parameter.Element is ElementType { CanBeRenamed: true };

        public static bool IsTemplate(Parameter parameter) =>
            BuiltIn(parameter) is BuiltInParameter.VIEW_TEMPLATE or BuiltInParameter.VIEW_TEMPLATE_FOR_SCHEDULE
            && parameter.Element is View { IsTemplate: false };

        public static bool IsReadOnly(Parameter parameter) =>
            parameter.IsReadOnly && !IsType(parameter) && !IsTypeName(parameter) && !IsTemplate(parameter);

        // Like Parameters.Value, from where Set puts it.
        public static object Value(Parameters parameters, Parameter parameter)
        {
            if (IsTemplate(parameter))
            {
                long id = Ids.Number(((View)parameter.Element).ViewTemplateId);
                return id == -1 ? null : (object)id;
            }
            return IsTypeName(parameter) ? parameter.Element.Name : parameters.Value(parameter);
        }

        public static bool Set(Parameter parameter, string text)
        {
            if (!IsTypeName(parameter))
            {
                return parameter.Set(text);
            }
            parameter.Element.Name = text;
            return true;
        }

        public static bool Set(Parameter parameter, ElementId id)
        {
            if (IsType(parameter))
            {
                parameter.Element.ChangeTypeId(id);
                return true;
            }
            if (IsTemplate(parameter))
            {
                ((View)parameter.Element).ViewTemplateId = id;
                return true;
            }
            return parameter.Set(id);
        }
    }
}
