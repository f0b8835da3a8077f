<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Guard" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="Every look around turns up an odd noise." />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="100" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="101" Method="Self.Guard::LookAround()" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Compute" Enable="true" HasOwnPrefabData="false" Id="102" Operator="Add" Opl="int Self.Guard::alertness" Opr1="int Self.Guard::alertness" Opr2="const int 30" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>