<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Tank" Blackboard="Supply" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="Change it here, and every instance follows." />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="1" Notify="OnResultChange" ObserverAborts="None" Operator="Greater" Opl="int Self.Tank::shells" Opr2="const int 0" PrefabAttachmentId="-1" />
        <Connector Identifier="GenericChildren">
          <Node Class="Espalier.RotateTo" Enable="true" HasOwnPrefabData="false" Id="2" Precision="const float 10" PrefabName="" PrefabNodeId="-1" Target="espalier::Object @Key.Combat::target">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="3" Method="Self.Tank::Fire()" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
            <Comment Background="NoColor" Text="" />
            <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="4" Operator="Sub" Opl="int Self.Tank::shells" Opr1="int Self.Tank::shells" Opr2="const int 1" Phase="Success" PrefabAttachmentId="-1" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Wait" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1" Time="const float 500">
            <Comment Background="NoColor" Text="" />
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>