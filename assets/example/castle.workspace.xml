<?xml version="1.0" encoding="utf-8"?>
<workspace name="Castle" folder="behaviors" export="exported" language="go" version="3">
  <export>
    <xml>
      <isexported>True</isexported>
    </xml>
    <bson>
      <isexported>True</isexported>
    </bson>
  </export>
</workspace>