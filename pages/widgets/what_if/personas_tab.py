from pages.widgets.forms.form import Form


def personas_tab(form: Form) -> None:
    raise NotImplementedError
