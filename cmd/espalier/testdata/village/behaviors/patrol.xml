<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Npc" Enable="true" Id="-1">
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" Id="0">
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Condition" Enable="true" Id="1" Operator="Greater" Opl="int Self.Villager::hunger" Opr="const int -1" />
          <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" Id="2" ReferenceBehavior="const string &quot;greet&quot;" />
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>
