<?xml version="1.0" encoding="utf-8"?>
<workspace name="keep" folder="behaviors" export="exported" language="go" exportonsave="true" version="3">
  <export>
    <xml>
      <isexported>True</isexported>
    </xml>
    <bson>
      <isexported>True</isexported>
    </bson>
    <go>
      <isexported>True</isexported>
      <folder>agents</folder>
      <package>agents</package>
    </go>
  </export>
</workspace>