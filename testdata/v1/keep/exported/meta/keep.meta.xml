<?xml version="1.0" encoding="utf-8"?>
<!--EXPORTED BY TOOL, DON'T MODIFY IT!-->
<agents version="1" signature="756761836">
  <agent type="Sentry" base="behaviac::Agent" signature="2986931441">
    <properties>
      <property name="rounds" type="int" member="true" static="false" agent="Sentry" />
      <property name="torch" type="Torch" member="false" static="false" defaultvalue="{fuel=1.5;}" />
    </properties>
  </agent>
</agents>