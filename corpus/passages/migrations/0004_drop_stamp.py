from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("passages", "0003_renew_mined"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="miningsettings",
            name="stamp",
        ),
    ]
