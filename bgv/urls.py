app_name = "bgv"
urlpatterns: list = []
