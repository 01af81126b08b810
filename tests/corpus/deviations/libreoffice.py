"""Has LibreOffice accept or reject all tracked changes in Word files."""

import shutil
import subprocess
from xml.sax.saxutils import escape

SOFFICE = shutil.which("soffice")
PATIENCE = 300  # seconds

_MACRO = """
Sub Main
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  Dim plain(1) As New com.sun.star.beans.PropertyValue
  plain(0).Name = "FilterName" : plain(0).Value = "Text (encoded)"
  plain(1).Name = "FilterOptions" : plain(1).Value = "UTF8"
  For number = 0 To {last}
    For Each action In Array("Accept", "Reject")
      file = StarDesktop.loadComponentFromURL("{folder}/" & number & ".docx", "_blank", 0, hidden())
      command = ".uno:" & action & "AllTrackedChanges"
      helper = createUnoService("com.sun.star.frame.DispatchHelper")
      helper.executeDispatch(file.CurrentController.Frame, command, "", 0, Array())
      file.storeToURL("{folder}/" & number & action & ".txt", plain())
      file.close(True)
    Next
  Next
End Sub
"""


def accepted_and_rejected(reports, folder):
    """Both texts of each report."""
    for number, report in enumerate(reports):
        (folder / f"{number}.docx").write_bytes(report)
    profile = folder / "profile"
    office = [SOFFICE, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=PATIENCE, capture_output=True)
    macro = escape(_MACRO.format(last=len(reports) - 1, folder=folder.as_uri()))
    (profile / "user/basic/Standard/Module1.xba").write_text(
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" '
        f'script:language="StarBasic">{macro}</script:module>'
    )
    subprocess.run(
        [*office, "macro:///Standard.Module1.Main"], check=True, timeout=PATIENCE, capture_output=True
    )
    return [
        tuple(
            (folder / f"{number}{action}.txt").read_text("utf-8-sig").removesuffix("\n")
            for action in ("Accept", "Reject")
        )
        for number in range(len(reports))
    ]
