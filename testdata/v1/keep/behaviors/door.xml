<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Sentry" Blackboard="Watch" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Attachment Class="PluginBehaviac.Events.StartCondition" Enable="true" Id="0" PrefabAttachmentId="-1" TargetFSMNodeId="1" />
    <FSMNodes ScreenLocationX="0" ScreenLocationY="0">
      <Node Class="PluginBehaviac.Nodes.WaitState" Enable="true" HasOwnPrefabData="false" Id="1" IsEndState="false" Name="Shut" PrefabName="" PrefabNodeId="-1" ScreenLocationX="0" ScreenLocationY="0" Time="const float 100">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.WaitTransition" Enable="true" Id="3" PrefabAttachmentId="-1" TargetFSMNodeId="2" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="2" IsEndState="true" Method="Self.Sentry::Say(&quot;Come in&quot;)" Name="敞开" PrefabName="" PrefabNodeId="-1" ScreenLocationX="340.5" ScreenLocationY="-20">
        <Comment Background="NoColor" Text="" />
      </Node>
    </FSMNodes>
  </Node>
</Behavior>