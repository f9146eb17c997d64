from pages.widgets.forms.form import Form


def scenarios_tab(form: Form) -> None:
    raise NotImplementedError
