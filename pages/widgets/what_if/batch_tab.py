from pages.widgets.forms.form import Form


def batch_tab(form: Form) -> None:
    raise NotImplementedError
