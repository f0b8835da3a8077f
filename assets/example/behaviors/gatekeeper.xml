<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Guard" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="visitors" Type="System.Int32" DefaultValue="0" DisplayName="visitors" Desc="How many have been let in." Display="true" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Attachment Class="PluginBehaviac.Events.StartCondition" Enable="true" Id="5" PrefabAttachmentId="-1" TargetFSMNodeId="0" />
    <FSMNodes ScreenLocationX="-260" ScreenLocationY="0">
      <Node Class="PluginBehaviac.Nodes.WaitState" Enable="true" HasOwnPrefabData="false" Id="0" IsEndState="false" Name="Waiting" PrefabName="" PrefabNodeId="-1" ScreenLocationX="0" ScreenLocationY="0" Time="const float 1000">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.WaitTransition" Enable="true" Id="6" PrefabAttachmentId="-1" TargetFSMNodeId="1" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="1" IsEndState="false" Method="Self.Guard::OpenGate()" Name="Opening" PrefabName="" PrefabNodeId="-1" ScreenLocationX="340" ScreenLocationY="0">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.Precondition" BinaryOperator="And" Enable="true" Id="7" Operator="Add" Opl="int Self.Guard::visitors" Opr1="int Self.Guard::visitors" Opr2="const int 1" Phase="Enter" PrefabAttachmentId="-1" />
        <Attachment Class="PluginBehaviac.Events.AlwaysTransition" Enable="true" Id="8" PrefabAttachmentId="-1" TargetFSMNodeId="2" TransitionPhase="ETP_Always" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.WaitState" Enable="true" HasOwnPrefabData="false" Id="2" IsEndState="false" Name="Letting one in" PrefabName="" PrefabNodeId="-1" ScreenLocationX="340" ScreenLocationY="220" Time="const float 600">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.WaitTransition" Enable="true" Id="9" PrefabAttachmentId="-1" TargetFSMNodeId="3" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="3" IsEndState="false" Method="Self.Guard::CloseGate()" Name="Closing" PrefabName="" PrefabNodeId="-1" ScreenLocationX="0" ScreenLocationY="220">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="PluginBehaviac.Events.TransitionCondition" Effectors="0:" Enable="true" Id="10" Operator="Less" Opl="int Self.Guard::visitors" Opr1="&quot;&quot;" Opr2="const int 3" PrefabAttachmentId="-1" TargetFSMNodeId="0" />
        <Attachment Class="PluginBehaviac.Events.TransitionCondition" Effectors="0:" Enable="true" Id="11" Operator="GreaterEqual" Opl="int Self.Guard::visitors" Opr1="&quot;&quot;" Opr2="const int 3" PrefabAttachmentId="-1" TargetFSMNodeId="4" />
      </Node>
      <Node Class="PluginBehaviac.Nodes.State" Enable="true" HasOwnPrefabData="false" Id="4" IsEndState="true" Method="Self.Guard::Say(&quot;Come back tomorrow.&quot;)" Name="Off duty" PrefabName="" PrefabNodeId="-1" ScreenLocationX="0" ScreenLocationY="420">
        <Comment Background="Green" Text="Three visitors are enough for one day" />
      </Node>
    </FSMNodes>
  </Node>
</Behavior>