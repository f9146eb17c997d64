from pages.widgets.forms.form import Form


def explore_tab(form: Form) -> None:
    raise NotImplementedError
