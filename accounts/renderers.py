from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Draws `{{ form }}` in the site's style."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
