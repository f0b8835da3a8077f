<workspace name="Metronome" folder="behaviors" export="exported" language="go" useintvalue="true" version="3" />
