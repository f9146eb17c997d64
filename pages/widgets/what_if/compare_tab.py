from pages.widgets.forms.form import Form


def compare_tab(form: Form) -> None:
    raise NotImplementedError
