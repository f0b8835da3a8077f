<?xml version="1.0" encoding="utf-8"?>
<workspace name="mixed" folder="behaviors" export="exported" language="go" version="3">
  <export>
    <go>
      <isexported>True</isexported>
    </go>
  </export>
</workspace>
