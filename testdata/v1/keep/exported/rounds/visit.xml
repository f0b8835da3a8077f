<?xml version="1.0" encoding="utf-8"?>
<!--EXPORTED BY TOOL, DON'T MODIFY IT!-->
<!--Source File: rounds\visit.xml-->
<behavior name="rounds/visit" agenttype="Sentry" version="5">
  <property TidyExits="true" />
  <pars>
    <par name="_$local_task_param_$_0" type="Post" value="Gate" />
  </pars>
  <node class="Task" id="0">
    <property Prototype="Self.Sentry::Visit(Gate)" />
    <property IsHTN="false" />
    <node class="Sequence" id="1">
      <node class="Action" id="2">
        <property Method="Self.Sentry::Walk(Post Self.Sentry::_$local_task_param_$_0)" />
        <property ResultOption="BT_INVALID" />
      </node>
      <node class="Wait" id="3">
        <property Time="const float 200" />
      </node>
      <node class="Compute" id="4">
        <property Operator="Add" />
        <property Opl="int Self.Sentry::rounds" />
        <property Opr1="int Self.Sentry::rounds" />
        <property Opr2="const int 1" />
      </node>
    </node>
  </node>
</behavior>