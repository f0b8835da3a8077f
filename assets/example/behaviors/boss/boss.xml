<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Boss" Blackboard="Combat" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Attachment Class="PluginBehaviac.Events.StartCondition" Enable="true" Id="0" PrefabAttachmentId="-1" TargetFSMNodeId="1" />
    <FSMNodes ScreenLocationX="-260" ScreenLocationY="0">
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="1" IsEndState="false" Method="&quot;&quot;" Name="Asleep" PrefabName="" PrefabNodeId="-1" ScreenLocationX="0" ScreenLocationY="0">
        <Comment Background="NoColor" Text="Set target to wake it" />
        <Attachment Class="PluginBehaviac.Events.TransitionCondition" Effectors="0:" Enable="true" Id="6" Operator="NotEqual" Opl="espalier::Object @Key.Combat::target" Opr1="&quot;&quot;" Opr2="const espalier::Object null" PrefabAttachmentId="-1" TargetFSMNodeId="2" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.FSMReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;boss/calm&quot;" ScreenLocationX="340" ScreenLocationY="0" Task="&quot;&quot;">
        <Comment Background="Blue" Text="Each phase is a tree" />
        <Attachment Class="PluginBehaviac.Events.TransitionCondition" Effectors="0:" Enable="true" Id="7" Operator="LessEqual" Opl="int Self.Boss::health" Opr1="&quot;&quot;" Opr2="const int 50" PrefabAttachmentId="-1" TargetFSMNodeId="3" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="3" IsEndState="false" Method="Self.Boss::Roar()" Name="Roaring" PrefabName="" PrefabNodeId="-1" ScreenLocationX="680" ScreenLocationY="0">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.AlwaysTransition" Enable="true" Id="8" PrefabAttachmentId="-1" TargetFSMNodeId="4" TransitionPhase="ETP_Always" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.FSMReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="4" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;boss/enraged&quot;" ScreenLocationX="680" ScreenLocationY="220" Task="&quot;&quot;">
        <Comment Background="Red" Text="A transition aborts the attack" />
        <Attachment Class="PluginBehaviac.Events.TransitionCondition" Effectors="0:" Enable="true" Id="9" Operator="LessEqual" Opl="int Self.Boss::health" Opr1="&quot;&quot;" Opr2="const int 0" PrefabAttachmentId="-1" TargetFSMNodeId="5" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="5" IsEndState="false" Method="Self.Boss::Collapse()" Name="Beaten" PrefabName="" PrefabNodeId="-1" ScreenLocationX="340" ScreenLocationY="220">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.AlwaysTransition" Enable="true" Id="11" PrefabAttachmentId="-1" TargetFSMNodeId="10" TransitionPhase="ETP_Always" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="10" IsEndState="false" Method="&quot;&quot;" Name="Dead" PrefabName="" PrefabNodeId="-1" ScreenLocationX="0" ScreenLocationY="220">
        <Comment Background="NoColor" Text="No end state: a finished machine starts again" Silenced="dead-end" />
      </Node>
    </FSMNodes>
  </Node>
</Behavior>