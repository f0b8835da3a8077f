<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Tank" Enable="true" Id="-1">
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" Id="0">
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="1" Method="Self.Tank::Drive(Vec Self.Tank::At,Vec Self.Tank::Home,3)" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="2" Method="Self.Tank::Fire(Smoke,vector&lt;int&gt; Self.Tank::Ranges)" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="3" Method="Self.Tank::Reload()" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="4" Method="Self.Tank::Stop(1)" ResultOption="BT_SUCCESS" />
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>
