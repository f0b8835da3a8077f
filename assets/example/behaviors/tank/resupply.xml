<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Tank" Blackboard="Supply" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
        <Connector Identifier="GenericChildren">
          <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1" Radius="const float 1" Target="espalier::Vector @Key.Supply::depot" Timeout="const float 20000">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="Espalier.ConditionalLoop" Enable="true" HasOwnPrefabData="false" Id="2" Notify="OnResultChange" ObserverAborts="None" Operator="Less" Opl="int Self.Tank::shells" Opr2="const int 3" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Blue" Text="A shell a second, unless pushed away" />
            <Attachment Class="Espalier.LocationGuard" Enable="true" Id="3" Inverse="false" ObserverAborts="Self" PrefabAttachmentId="-1" Radius="const float 2" Target="espalier::Vector @Key.Supply::depot" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.Wait" Enable="true" HasOwnPrefabData="false" Id="4" PrefabName="" PrefabNodeId="-1" Time="const float 1000">
                <Comment Background="NoColor" Text="" />
                <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="5" Operator="Add" Opl="int Self.Tank::shells" Opr1="int Self.Tank::shells" Opr2="const int 1" Phase="Success" PrefabAttachmentId="-1" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>